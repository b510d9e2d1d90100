package differential

import (
	"slices"
	"strings"
)

// subquery returns the FROM and WHERE of a subquery, and its own columns.
func (g *generator) subquery(outer []value) (text string, own []value) {
	g.subqueries++
	from := g.from()
	outer = slices.DeleteFunc(slices.Clone(outer), func(v value) bool { // an inner name hides an outer one
		alias, _, qualified := strings.Cut(v.sql, ".")
		return !qualified || strings.Contains(v.sql, "(") || slices.Contains(from.aliases, alias)
	})
	var conjuncts []string
	visible := from.columns
	if len(outer) > 0 && !g.oneIn(4) {
		o := g.column(outer)
		conjuncts = append(conjuncts, g.operand(from.columns, o.kind)+" "+g.of("=", "=", "=", "=", "<=>", "<")+" "+o.sql)
		if g.oneIn(3) {
			visible = slices.Concat(from.columns, outer)
		}
	}
	if g.oneIn(2) {
		conjuncts = append(conjuncts, g.condition(visible))
	}
	return " FROM " + from.sql + clause(" WHERE ", conjuncts), from.columns
}

func clause(keyword string, conjuncts []string) string {
	if conjuncts == nil {
		return ""
	}
	return keyword + strings.Join(conjuncts, " AND ")
}

// scalar returns a subquery that has at most one row.
func (g *generator) scalar(outer []value) value {
	t, key := pick(g.dice, g.tables), g.column(outer)
	if t.keyed && key.kind == integer && strings.Contains(key.sql, ".") && !strings.Contains(key.sql, "(") && !strings.HasPrefix(key.sql, "k.") && g.oneIn(2) {
		v := pick(g.dice, t.columns)
		return value{"(SELECT k." + v.sql + " FROM " + t.sql + " k WHERE k.id = " + key.sql + ")", v.kind}
	}
	text, own := g.subquery(outer)
	v := g.aggregate(own)
	if g.oneIn(6) {
		text += " HAVING COUNT(*) " + g.of("> 1", "< 2")
	}
	return value{"(SELECT " + v.sql + text + ")", v.kind}
}

// predicate returns a condition with a subquery.
func (g *generator) predicate(outer []value) string {
	if g.oneIn(4) {
		v := g.scalar(outer)
		return g.operand(outer, v.kind) + " " + g.comparison() + " " + v.sql
	}
	if g.oneIn(10) {
		q := g.query(false)
		return g.operand(outer, q.columns[0].kind) + g.of(" IN", " NOT IN") + " (SELECT u." + q.columns[0].sql + " FROM (" + q.sql + ") u)"
	}
	text, own := g.subquery(outer)
	v, second := g.expr(own), g.column(own)
	switch g.IntN(10) {
	case 0:
		v = grouped(g.column(own))
		text += " GROUP BY " + v.sql + " HAVING COUNT(*) > 1"
	case 1:
		v = g.aggregate(own)
		text += g.of("", " GROUP BY "+second.sql)
	case 2:
		return "(" + g.operand(outer, v.kind) + ", " + g.operand(outer, second.kind) + ")" + g.of(" IN", " NOT IN") + " (SELECT " + v.sql + ", " + second.sql + text + ")"
	}
	if g.oneIn(3) {
		return g.of("EXISTS", "NOT EXISTS") + " (SELECT " + v.sql + text + ")"
	}
	operator := g.of(" IN", " IN", " NOT IN", " NOT IN", " "+g.comparison()+g.of(" ANY", " ALL"))
	return g.operand(outer, v.kind) + operator + " (SELECT " + v.sql + text + ")"
}
