package main

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func TestPercentilesAreOfTheNearestRank(t *testing.T) {
	var times samples
	for i := range 200 {
		times = append(times, time.Duration(200-i))
	}
	for p, want := range map[int]time.Duration{50: 100, 99: 198, 100: 200} {
		if got := times.percentile(p); got != want {
			t.Errorf("percentile %d is %d, want %d", p, got, want)
		}
	}
}

func TestTheChartIsWellFormedAndShowsLosses(t *testing.T) {
	chart := drawChart([]bar{{"A", oneRow.name, "this", 1234.5}, {"A", updatedItems.name, "<other>", 0.5}})
	decoder := xml.NewDecoder(strings.NewReader(chart))
	var err error
	for err == nil {
		_, err = decoder.Token()
	}
	if !errors.Is(err, io.EOF) || !strings.Contains(chart, ">1,235<") || !strings.Contains(chart, ">0.50<") {
		t.Fatalf("%v in %s", err, chart)
	}
}
