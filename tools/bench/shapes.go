package main

import (
	"database/sql"
	"fmt"
	"slices"
	"time"

	"flexviews/internal/star"
)

// benchOrder shows whether the order in which tables were added matters.
func benchOrder(r *rig) {
	results := newTable("Tables added in the worst order: dimensions first, the facts last", "Change")
	defer results.print()
	for _, v := range []view{viewB, viewD} {
		if !r.selected(v.name) {
			continue
		}
		id, enable := r.enable(v.worstOrder())
		changes := []change{oneRow, someRows, updatedItems}
		var times samples
		for _, c := range changes {
			times = append(times, r.timeChange(c, v, id))
		}
		rebuild := r.rebuildAndCompare(v.table(), v.query())
		results.set("`enable`, as a multiple of a rebuild", v.name, multiple(enable, rebuild))
		for i, c := range changes {
			results.set(c.name, v.name, speedUp(rebuild, times[i]))
		}
		r.drop(id)
	}
}

// benchMany refreshes fifty views of one table together. Each is view A for a fiftieth of the items.
func benchMany(r *rig) {
	const number = 50
	views := make([]view, number)
	for i := range views {
		share := fmt.Sprintf("f.item_id BETWEEN %d AND %d", i*star.Items/number, (i+1)*star.Items/number-1)
		views[i] = viewA
		views[i].name, views[i].expressions = fmt.Sprint("A", i), append(slices.Clone(viewA.expressions), expression{"WHERE", share, "share"})
		r.enable(views[i])
	}
	changes := []change{noChange, oneRow, someRows}
	var times samples
	for _, c := range changes {
		times = append(times, r.median(func() time.Duration {
			c.apply(r, viewA)
			r.catchUp()
			return timed(func() { check(r.api.RefreshAll(r.ctx, "BOTH", sql.Null[int64]{})) })
		}))
	}
	var rebuild time.Duration
	for _, v := range views {
		rebuild += r.rebuildAndCompare(v.table(), v.query())
	}
	results := newTable("50 views on one table, by `refresh_all`", "Change")
	for i, c := range changes {
		results.set(c.name, "Speed-up over rebuilding all", speedUp(rebuild, times[i]))
		results.set(c.name, "For each view", duration(times[i]/number))
	}
	results.print()
}

// benchScale shows whether a refresh depends on the size of the table or of the log, and what a very large change costs.
func benchScale(r *rig) {
	level := newTable("A refresh after 1,000 new rows, as the table and the log grow", "State")
	large := newTable("Large changes, as a multiple of the view's `enable`", "Pending log rows")
	defer large.print()
	defer level.print()
	views := slices.DeleteFunc([]view{viewA, viewB}, func(v view) bool { return !r.selected(v.name) })
	ids, enables := make([]int64, len(views)), make(samples, len(views))
	enableAll := func() {
		for i, v := range views {
			ids[i], enables[i] = r.enable(v)
		}
	}
	measure := func(state string) {
		for i, v := range views {
			r.refresh(ids[i])
			level.set(state, v.name, duration(r.timeChange(someRows, v, ids[i])))
		}
	}

	r.use(dataSchema+"_small", r.rows/10)
	r.log("mark", "fact", "dim_item", "dim_date")
	enableAll()
	measure(thousands(r.rows/10) + " facts")

	r.use(dataSchema, r.rows)
	enableAll()
	measure(thousands(r.rows) + " facts")
	history := 0
	for _, updated := range []int{4999, r.rows / 20, r.rows / 4} {
		for _, id := range ids {
			r.refresh(id)
		}
		r.updateFacts(updated)
		history += 2 * updated
		for i, v := range views {
			large.set(thousands(2*updated), v.name, multiple(r.refresh(ids[i]), enables[i])+r.method(ids[i]))
		}
	}
	measure("the same, after " + thousands(history) + " consumed log rows")
	for i, v := range views {
		r.refresh(ids[i])
		r.rebuildAndCompare(v.table(), v.query())
	}
}
