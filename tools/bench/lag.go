package main

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"flexviews/internal/star"
)

const (
	probesPerSecond = 23 // in step with no round period
	followPatience  = time.Minute
)

// benchLag times how long a commit takes to show in A when its target lag is 0.
func benchLag(r *rig) {
	results := newTable("From a commit until A shows it, with `target_lag` 0", "Load")
	defer results.print()
	id, _ := r.enable(viewA)
	check(r.api.SetOption(r.ctx, id, "target_lag", sql.Null[string]{V: "0", Valid: true}))
	show := func(name string, lags samples) {
		results.set(name, "Median", duration(lags.percentile(50)))
		results.set(name, "99th percentile", duration(lags.percentile(99)))
		results.set(name, "Slowest", duration(lags.percentile(100)))
		results.set(name, "Commits timed", thousands(len(lags)))
	}
	probes := int(2 * r.window.Seconds() * probesPerSecond)
	r.probe(star.Items, 1) // until the worker has begun
	show(fmt.Sprint(probesPerSecond, " transactions a second"), r.probe(star.Items+1, probes))

	var lags samples
	achieved, _ := r.startWriters(16, 2000, r.factWrites()).during(func() { lags = r.probe(star.Items+2, probes) })
	show(achieved+" more, of 2,000 asked for", lags)
	r.probe(star.Items+3, 1)
	r.rebuildAndCompare(viewA.table(), viewA.query())
}

// probe commits facts of an item that no other writer uses, at a steady pace, and returns how long each took to show.
func (r *rig) probe(item, count int) samples {
	first := r.nextID
	r.takeIDs(count)
	prober := r.startWriters(1, probesPerSecond, func(n int) string {
		if n == count {
			return ""
		}
		return fmt.Sprintf("INSERT INTO fact VALUES (%d, %d, 1, 1, 1, 1, 'CLOSED')", first+n, item)
	})
	var seen []time.Time
	for last := time.Now(); len(seen) < count; time.Sleep(2 * time.Millisecond) {
		for shown := r.number("SELECT COALESCE(MAX(n), 0) FROM "+viewA.table()+" WHERE item_id = ?", item); len(seen) < shown; {
			last = time.Now()
			seen = append(seen, last)
		}
		if time.Since(last) > followPatience {
			check(errors.New("the view does not follow"))
		}
	}
	prober.wait()
	lags := make(samples, count)
	for i := range lags {
		lags[i] = max(0, seen[i].Sub(prober.ends[i]))
	}
	return lags
}
