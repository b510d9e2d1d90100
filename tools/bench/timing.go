package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// medianBudget is the time after which a median makes do with three runs, or with one if that alone took so long.
const medianBudget = 2 * time.Second

type samples []time.Duration

func timed(step func()) time.Duration {
	start := time.Now()
	step()
	return time.Since(start)
}

// median repeats a run, which returns the time of the part that counts.
func (r *rig) median(run func() time.Duration) time.Duration {
	var times samples
	for start := time.Now(); len(times) < r.runs; {
		times = append(times, run())
		if time.Since(start) > medianBudget && (len(times) >= 3 && len(times)%2 == 1 || slices.Min(times) > medianBudget) {
			break
		}
	}
	return times.percentile(50)
}

// percentile returns the sample of the nearest rank, or 0 if there is none.
func (s samples) percentile(p int) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s))[max(0, (len(s)*p+99)/100-1)]
}

// figure prints a number with three digits, or all those before the point.
func figure(x float64) string {
	switch {
	case x >= 100:
		return thousands(int(math.Round(x)))
	case x >= 10:
		return strconv.FormatFloat(x, 'f', 1, 64)
	case x >= 0.1:
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return figure(d.Seconds()) + " s"
	}
	return figure(d.Seconds()*1000) + " ms"
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// speedUp prints how many times faster than a rebuild something was, and its time.
func speedUp(rebuild, took time.Duration) string {
	return fmt.Sprintf("%s× (%s)", figure(ratio(rebuild, took)), duration(took))
}

// multiple prints a time as a multiple of another.
func multiple(took, base time.Duration) string {
	return fmt.Sprintf("%s (%s)", figure(ratio(took, base)), duration(took))
}

func rate(count int, d time.Duration) string { return thousands(int(float64(count) / d.Seconds())) }
