package main

import (
	"database/sql"
	"errors"
	"time"

	"flexviews/internal/star"
)

// benchLag times how long a commit takes to show in A when its target lag is 0. The probes are facts of an item that no
// other writer uses, and come at uneven intervals.
func benchLag(r *rig) {
	const probeItem, patience = star.Items, time.Minute
	results := newTable("From a commit until A shows it, with `target_lag` 0", "Other writes a second")
	defer results.print()
	id, _ := r.enable(viewA)
	check(r.api.SetOption(r.ctx, id, "target_lag", sql.Null[string]{V: "0", Valid: true}))
	probes := 0
	probe := func() time.Duration {
		probes++
		r.exec("INSERT INTO fact VALUES (?, ?, 1, 1, 1, 1, 'CLOSED')", r.nextID, probeItem)
		r.takeIDs(1)
		start := time.Now()
		for r.number("SELECT COALESCE(MAX(n), 0) FROM "+viewA.table()+" WHERE item_id = ?", probeItem) < probes {
			if time.Sleep(time.Millisecond); time.Since(start) > patience {
				check(errors.New("the view does not follow"))
			}
		}
		return time.Since(start)
	}
	probe()
	for _, perSecond := range []int{20, 2000} {
		var lags samples
		achieved, _ := r.startWriters(16, perSecond, r.factWrites()).during(func() {
			for start := time.Now(); time.Since(start) < 2*r.window; time.Sleep(time.Duration(random.IntN(20)) * time.Millisecond) {
				lags = append(lags, probe())
			}
		})
		name := thousands(perSecond)
		results.set(name, "Rate reached", achieved)
		results.set(name, "Median", duration(lags.percentile(50)))
		results.set(name, "99th percentile", duration(lags.percentile(99)))
		results.set(name, "Slowest", duration(lags.percentile(100)))
		results.set(name, "Probes", thousands(len(lags)))
	}
	probe()
	r.rebuildAndCompare(viewA.table(), viewA.query())
}
