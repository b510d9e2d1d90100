package main

import (
	"fmt"
	"time"
)

// family is one kind of query. If it reads a view, that is mv_base, made from base.
type family struct{ name, query, base string }

const itemTotals = "SELECT f.item_id, SUM(f.qty * f.amt) AS total FROM fact f GROUP BY f.item_id"

var families = []family{
	{name: "left-join", query: "SELECT i.item_category, SUM(f.amt) AS total, COUNT(f.id) AS n FROM dim_item i LEFT JOIN fact f ON f.item_id = i.item_id AND f.status = 'CLOSED' GROUP BY i.item_category"},
	{name: "left-join-dimension", query: "SELECT f.id, f.amt, i.item_name FROM fact f LEFT JOIN dim_item i ON i.item_id = f.item_id AND i.item_category <> 'category 7' WHERE f.status = 'OPEN'"},
	{name: "exists", query: "SELECT f.date_id, SUM(f.amt) AS total FROM fact f WHERE EXISTS (SELECT 1 FROM dim_item i WHERE i.item_id = f.item_id AND i.item_category <> 'category 7') GROUP BY f.date_id"},
	{name: "not-exists", query: "SELECT i.item_id, i.item_name FROM dim_item i WHERE NOT EXISTS (SELECT 1 FROM fact f WHERE f.item_id = i.item_id AND f.amt > 995)"},
	{name: "having", query: "SELECT f.item_id, SUM(f.amt) / COUNT(*) AS mean FROM fact f GROUP BY f.item_id HAVING SUM(f.amt) > 500 * COUNT(*)"},
	{name: "stacked", base: itemTotals, query: "SELECT i.item_category, SUM(b.total) AS total FROM mv_base b JOIN dim_item i ON i.item_id = b.item_id GROUP BY i.item_category"},
	{name: "derived", query: "SELECT i.item_category, MAX(t.total) AS best FROM (" + itemTotals + ") t JOIN dim_item i ON i.item_id = t.item_id GROUP BY i.item_category"},
	{name: "scalar-subquery", query: "SELECT i.item_id, (SELECT SUM(f.amt) FROM fact f WHERE f.item_id = i.item_id) AS total FROM dim_item i"},
	{name: "union", query: "SELECT f.item_id AS k FROM fact f WHERE f.status = 'OPEN' UNION SELECT f.customer_id FROM fact f WHERE f.qty = 9"},
	{name: "distinct", query: "SELECT DISTINCT f.date_id, f.qty, f.status FROM fact f"},
	{name: "sum-distinct", query: "SELECT f.item_id, SUM(DISTINCT f.qty) AS total FROM fact f GROUP BY f.item_id"},
	{name: "variance-and-bits", query: "SELECT f.item_id, STDDEV_POP(f.amt) AS spread, BIT_XOR(f.customer_id) AS bits, BIT_OR(f.qty) AS any_bits FROM fact f GROUP BY f.item_id"},
	{name: "group-concat", query: "SELECT f.item_id, GROUP_CONCAT(f.id ORDER BY f.id) AS ids FROM fact f WHERE f.status = 'OPEN' GROUP BY f.item_id"},
}

// benchFamilies times each kind of query that fvgen convert takes. The rebuild that checks the rows is the one that is timed.
func benchFamilies(r *rig) {
	results := newTable("Kinds of query, after 1,000 changed facts: 500 new and 500 updated", "Kind")
	defer results.print()
	r.exec("SET SESSION group_concat_max_len = 1000000")
	for _, f := range families {
		if r.selected(f.name) && !r.attempt(f.name, func() { r.benchFamily(f, results) }) {
			results.set(f.name, "Rebuild", "failed")
		}
	}
}

func (r *rig) benchFamily(f family, results *table) {
	create, drop, flat := "CREATE OR REPLACE MATERIALIZED VIEW mv_family AS "+f.query+";\n", "DROP MATERIALIZED VIEW mv_family;\n", f.query
	if f.base != "" {
		create, drop = "CREATE OR REPLACE MATERIALIZED VIEW mv_base AS "+f.base+";\n"+create, drop+"DROP MATERIALIZED VIEW mv_base;\n"
		flat = fmt.Sprintf("WITH mv_base AS (%s) %s", f.base, f.query)
	}
	calls := r.convert(create)
	enable := timed(func() { r.script(calls) })
	defer r.script(r.convert(drop))
	id := must(r.api.GetID(r.ctx, r.schema, "mv_family")).V
	took := r.median(func() time.Duration {
		r.addFacts(500)
		r.updateFacts(500)
		return r.refresh(id)
	})
	rebuild := r.rebuildAndCompare("mv_family", flat)
	results.set(f.name, "Rebuild", duration(rebuild))
	results.set(f.name, "Speed-up of a refresh", speedUp(rebuild, took)+r.method(id))
	results.set(f.name, "Creating it, as a multiple of a rebuild", multiple(enable, rebuild))
}
