package main

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"flexviews/internal/rowset"
	"flexviews/internal/sqltext"
)

// view is a view of the benchmark, given by the calls of the API that every implementation has.
type view struct {
	name        string
	tables      []source
	expressions []expression
	status      string // of the facts that it counts
	merge       string // what ON DUPLICATE KEY does in its hand-written refresh; none if no single statement can do that
}

type source struct{ table, alias, join string }

type expression struct{ kind, text, alias string }

var (
	fact     = source{"fact", "f", ""}
	joinItem = source{"dim_item", "i", "ON i.item_id = f.item_id"}
	joinDate = source{"dim_date", "d", "ON d.date_id = f.date_id"}
	closed   = expression{"WHERE", "f.status = 'CLOSED'", "closed"}
	byItem   = expression{"GROUP", "f.item_id", "item_id"}
	total    = expression{"SUM", "f.qty * f.amt", "total"}
	count    = expression{"COUNT", "*", "n"}
)

const addUp = "total = total + VALUES(total), n = n + VALUES(n)"

var (
	viewA = view{"A", []source{fact}, []expression{byItem, total, count, closed}, "CLOSED", addUp}
	viewB = view{"B", []source{fact, joinItem, joinDate}, []expression{
		{"GROUP", "i.item_category", "category"}, {"GROUP", "d.year", "y"}, {"GROUP", "d.month", "m"}, total, count, closed,
	}, "CLOSED", addUp}
	viewC = view{"C", []source{fact}, []expression{
		byItem, {"MIN", "f.amt", "lowest"}, {"MAX", "f.amt", "highest"}, {"COUNT_DISTINCT", "f.customer_id", "customers"},
	}, "CLOSED", ""}
	viewD = view{"D", []source{fact, joinItem}, []expression{
		{"COLUMN", "f.id", "id"}, {"COLUMN", "i.item_name", "item_name"}, {"COLUMN", "f.qty", "qty"}, {"COLUMN", "f.amt", "amt"},
		{"WHERE", "f.status = 'OPEN'", "is_open"},
	}, "OPEN", "qty = VALUES(qty)"}
)

func (v view) table() string { return "mv_" + strings.ToLower(v.name) }

// query returns the view's SELECT, with more conditions if any are given.
func (v view) query(conditions ...string) string {
	var columns, groups, from []string
	for _, e := range v.expressions {
		text := e.text
		switch e.kind {
		case "WHERE":
			conditions = append(conditions, text)
			continue
		case "GROUP":
			groups = append(groups, text)
		case "COUNT_DISTINCT":
			text = "COUNT(DISTINCT " + text + ")"
		case "SUM", "COUNT", "MIN", "MAX":
			text = e.kind + "(" + text + ")"
		}
		columns = append(columns, text+" AS "+e.alias)
	}
	for _, t := range v.tables {
		from = append(from, t.table+" "+t.alias+" "+t.join)
	}
	query := "SELECT " + strings.Join(columns, ", ") + " FROM " + strings.Join(from, " JOIN ")
	if conditions != nil {
		query += " WHERE " + strings.Join(conditions, " AND ")
	}
	if groups != nil {
		query += " GROUP BY " + strings.Join(groups, ", ")
	}
	return query
}

// key returns the aliases that tell the view's rows apart.
func (v view) key() string {
	aliases := []string{v.expressions[0].alias}
	for _, e := range v.expressions[1:] {
		if e.kind == "GROUP" {
			aliases = append(aliases, e.alias)
		}
	}
	return strings.Join(aliases, ", ")
}

// worstOrder returns the view with the fact table added last.
func (v view) worstOrder() view {
	var joins []string
	dimensions := slices.Clone(v.tables[1:])
	for i, t := range dimensions {
		joins, dimensions[i].join = append(joins, strings.TrimPrefix(t.join, "ON ")), "ON TRUE"
	}
	dimensions[0].join = ""
	v.tables = append(dimensions, source{fact.table, fact.alias, "ON " + strings.Join(joins, " AND ")})
	return v
}

// enable defines a view and returns its id and the time that enable took.
func (r *rig) enable(v view) (int64, time.Duration) {
	if old := must(r.api.GetID(r.ctx, r.schema, v.table())); old.Valid {
		r.drop(old.V)
	}
	id := must(r.api.Create(r.ctx, r.schema, v.table(), "INCREMENTAL"))
	for _, t := range v.tables {
		check(r.api.AddTable(r.ctx, id, r.schema, t.table, t.alias, sql.Null[string]{V: t.join, Valid: t.join != ""}))
	}
	for _, e := range v.expressions {
		check(r.api.AddExpr(r.ctx, id, e.kind, e.text, e.alias))
	}
	return id, timed(func() { check(r.api.Enable(r.ctx, id)) })
}

func (r *rig) drop(id int64) { check(r.api.Drop(r.ctx, id)) }

// refresh times one refresh, with capture caught up beforehand.
func (r *rig) refresh(id int64) time.Duration {
	r.catchUp()
	return r.refreshNow(id)
}

func (r *rig) refreshNow(id int64) time.Duration {
	return timed(func() { check(r.api.Refresh(r.ctx, id, "BOTH", sql.Null[int64]{})) })
}

// method returns a remark if the last refresh was a rebuild.
func (r *rig) method(id int64) string {
	if r.foreign || r.number("SELECT last_method <=> 'REBUILD' FROM "+installSchema+".mview_status WHERE mview_id = ?", id) == 0 {
		return ""
	}
	return ", rebuilt"
}

// rebuild times CREATE TABLE ... AS SELECT into tmp_rebuilt.
func (r *rig) rebuild(query string) time.Duration {
	r.exec("DROP TABLE IF EXISTS tmp_rebuilt")
	took := timed(func() { r.exec("CREATE TABLE tmp_rebuilt AS " + query) })
	r.catchUp()
	return took
}

// rebuildAndCompare times a rebuild, and fails unless a view holds the same rows.
func (r *rig) rebuildAndCompare(table, query string) time.Duration {
	took := r.rebuild(query)
	want := r.read("SELECT * FROM tmp_rebuilt").ResultOf(query)
	var columns []string
	for _, column := range want.Columns {
		columns = append(columns, sqltext.Name(column))
	}
	if err := rowset.Diff(r.read("SELECT "+strings.Join(columns, ", ")+" FROM "+table), want); err != nil {
		check(fmt.Errorf("%s has wrong rows: %w", table, err))
	}
	return took
}
