package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"flexviews/internal/star"
)

// change is something that happens between two refreshes. One that adds facts returns the condition that selects them.
type change struct {
	name  string
	suits func(view) bool
	apply func(*rig, view) (added string)
}

var (
	random = rand.New(rand.NewPCG(1, 2))

	noChange = change{"no change", nil, func(*rig, view) string { return "" }}
	oneRow   = change{"1 new row", nil, func(r *rig, v view) string {
		r.exec("INSERT INTO fact VALUES (?, ?, ?, ?, 1, 9.99, ?)", r.nextID, random.IntN(star.Items), random.IntN(star.Dates), random.IntN(star.Customers), v.status)
		return r.takeIDs(1)
	}}
	someRows    = change{"1,000 new rows", nil, func(r *rig, _ view) string { return r.addFacts(1000) }}
	manyRows    = change{"20,000 new rows", nil, func(r *rig, _ view) string { return r.addFacts(20_000) }}
	updatedRows = change{"1,000 rows updated", nil, func(r *rig, _ view) string {
		r.updateFacts(1000)
		return ""
	}}
	deletedRows = change{"1,000 rows deleted", nil, func(r *rig, _ view) string {
		r.exec("DELETE FROM fact WHERE id >= ? ORDER BY id DESC LIMIT 1000", r.rows)
		return ""
	}}
	deletedMinima = change{"10 groups' minimum deleted", func(v view) bool { return v.name == viewC.name }, func(r *rig, _ view) string {
		for range 10 { // the row comes back with a middling amount, so that the loaded rows stay complete
			row := r.read("SELECT * FROM fact WHERE item_id = ? ORDER BY amt LIMIT 1", random.IntN(star.Items))
			for _, f := range row.Rows {
				r.exec("DELETE FROM fact WHERE id = ?", f[0])
				r.exec("INSERT INTO fact VALUES (?, ?, ?, ?, ?, 500, ?)", f[0], f[1], f[2], f[3], f[4], f[6])
			}
		}
		return ""
	}}
	updatedItems = change{"10 `dim_item` rows updated", func(v view) bool { return len(v.tables) > 1 }, func(r *rig, _ view) string {
		first := random.IntN(star.Items - 10)
		r.exec("UPDATE dim_item SET "+changeItem+" WHERE item_id BETWEEN ? AND ?", first, first+9)
		return ""
	}}
)

const changeItem = "item_category = CONCAT('category ', (SUBSTRING(item_category, 10) + 1) % 50), item_name = CONCAT('item ', SUBSTRING(item_name, 6) + 10000)"

func (r *rig) updateFacts(count int) {
	first := random.IntN(r.rows - count + 1)
	r.exec("UPDATE fact SET qty = 1 + qty % 9, amt = (amt + 1) % 1000 WHERE id BETWEEN ? AND ?", first, first+count-1)
}

// timeChange returns the median time of a refresh after a change.
func (r *rig) timeChange(c change, v view, id int64) time.Duration {
	return r.median(func() time.Duration {
		c.apply(r, v)
		return r.refresh(id)
	})
}

func benchRefresh(r *rig) {
	results := newTable("Speed-up of a refresh over a rebuild", "Change")
	yardstick := newTable("One hand-written statement, with no bookkeeping", "Change")
	defer yardstick.print()
	defer results.print()
	for _, v := range []view{viewA, viewB, viewC, viewD} {
		if r.selected(v.name) && !r.attempt("view "+v.name, func() { r.benchView(v, results, yardstick) }) {
			results.set("rows checked", v.name, "failed")
		}
	}
	if !r.foreign {
		watermark := r.median(func() time.Duration { return timed(func() { must(r.api.CurrentUOW(r.ctx)) }) })
		yardstick.set("one watermark", viewA.name, duration(watermark))
	}
}

// benchView rebuilds twice: first for the hand-written statement's table, and last to check the view. The faster counts.
func (r *rig) benchView(v view, results, yardstick *table) {
	rebuild := r.rebuild(v.query())
	byHand := v.merge != "" && !r.foreign
	if byHand {
		r.exec("DROP TABLE IF EXISTS tmp_hand")
		r.exec("ALTER TABLE tmp_rebuilt RENAME tmp_hand, ADD PRIMARY KEY (" + v.key() + ")")
	}
	id, enable := r.enable(v)
	progress("  rebuild %s, enable %s", duration(rebuild), duration(enable))

	type outcome struct {
		change, method string
		took           time.Duration
		byHand         samples
	}
	var outcomes []outcome
	changes := []change{noChange, oneRow, someRows, manyRows, updatedRows, deletedRows, deletedMinima, updatedItems}
	for _, c := range slices.DeleteFunc(changes, func(c change) bool { return c.suits != nil && !c.suits(v) }) {
		o := outcome{change: c.name}
		o.took = r.median(func() time.Duration {
			added := c.apply(r, v)
			took := r.refresh(id)
			if o.method == "" && c.name != noChange.name {
				o.method = r.method(id)
			}
			if byHand && added != "" {
				statement := fmt.Sprintf("INSERT INTO tmp_hand %s ON DUPLICATE KEY UPDATE tmp_hand.%s", v.query(added), v.merge)
				o.byHand = append(o.byHand, timed(func() { r.exec(statement) }))
			}
			return took
		})
		progress("  %s: %s", c.name, duration(o.took))
		outcomes = append(outcomes, o)
	}
	wrong := catch(func() { rebuild = min(rebuild, r.rebuildAndCompare(v.table(), v.query())) })

	results.set("rebuild", v.name, duration(rebuild))
	results.set("`enable`, as a multiple of a rebuild", v.name, multiple(enable, rebuild))
	for _, o := range outcomes {
		results.set(o.change, v.name, speedUp(rebuild, o.took)+o.method)
		r.bars = append(r.bars, bar{v.name, o.change, r.implementation(), ratio(rebuild, o.took)})
		if o.byHand != nil {
			yardstick.set(o.change, v.name, speedUp(rebuild, o.byHand.percentile(50)))
		}
	}
	r.drop(id)
	r.exec("DELETE FROM fact WHERE id >= ?", r.rows)
	r.catchUp()
	check(wrong)
}
