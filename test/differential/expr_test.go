package differential

import (
	"fmt"
	"slices"
)

// partners returns the kinds that compare with k in a way that does not hang on a group's spelling.
func partners(k kind) []kind {
	switch k {
	case integer, decimal, double:
		return []kind{integer, integer, decimal, double}
	case exactText:
		return []kind{exactText, foldedText}
	case foldedText:
		return []kind{exactText, foldedText, someText}
	case someText:
		return []kind{foldedText, someText}
	default:
		return []kind{k}
	}
}

// grouped returns a value as it is after GROUP BY, DISTINCT, MIN or MAX.
func grouped(v value) value {
	if v.kind == foldedText {
		v.kind = someText
	}
	return v
}

// operand returns a column that compares with kind k, or else a literal.
func (g *generator) operand(columns []value, k kind) string {
	if same := ofKind(columns, k); len(same) > 0 && !g.oneIn(4) {
		return pick(g.dice, same).sql
	}
	if similar := ofKind(columns, partners(k)...); len(similar) > 0 {
		return pick(g.dice, similar).sql
	}
	return pick(g.dice, literals[k])
}

// column favours integers, as real joins do.
func (g *generator) column(columns []value) value {
	if integers := ofKind(columns, integer); len(integers) > 0 && g.oneIn(2) {
		return pick(g.dice, integers)
	}
	return pick(g.dice, columns)
}

func (g *generator) expr(columns []value) value {
	v := g.column(columns)
	switch n := g.IntN(16); {
	case n == 0:
		return value{"COALESCE(" + v.sql + ", " + pick(g.dice, literals[v.kind]) + ")", v.kind}
	case n == 1:
		return value{"CASE WHEN " + g.condition(columns) + " THEN " + v.sql + " END", v.kind}
	case n == 2:
		return value{"(" + g.condition(columns) + ")", integer}
	case n == 3 && v.kind == integer:
		return value{"(" + v.sql + g.of(" + 1", " * 2", " % 2", " DIV 2", " - "+pick(g.dice, ofKind(columns, integer)).sql) + ")", integer}
	case n == 3 && v.kind == date:
		return value{g.of("YEAR(", "MONTH(") + v.sql + ")", integer}
	case n == 3 && (v.kind == foldedText || v.kind == exactText):
		return value{g.of("LENGTH(", "ASCII(") + v.sql + ")", integer}
	case n == 4 && g.oneIn(2):
		return value{"(7 + 0)", integer}
	case n >= 14 && g.spend():
		return g.scalar(columns)
	}
	return v
}

func (g *generator) comparison() string { return g.of("=", "=", "<>", "<", "<=", ">", ">=") }

func (g *generator) condition(columns []value) string {
	v := g.column(columns)
	switch n := g.IntN(20); {
	case n < 3:
		return "(" + g.condition(columns) + g.of(" OR ", " OR ", " AND ") + g.condition(columns) + ")"
	case n == 3:
		return "NOT (" + g.condition(columns) + ")"
	case n < 6:
		return v.sql + g.of(" IS NULL", " IS NOT NULL", " IS NOT NULL")
	case n == 6:
		return v.sql + g.of(" IN (", " NOT IN (") + pick(g.dice, literals[v.kind]) + ", " + pick(g.dice, literals[v.kind]) + ")"
	case n < 9:
		return v.sql + " " + g.comparison() + " " + g.operand(columns, v.kind)
	case n < 16 && g.spend():
		return g.predicate(columns)
	}
	return v.sql + g.of(" <> ", " >= ", " <= ", " > ") + pick(g.dice, literals[v.kind])
}

// aggregate returns an aggregate, bare or inside an expression.
func (g *generator) aggregate(columns []value) value {
	v := g.expr(columns)
	if v.kind > double || g.oneIn(2) {
		switch g.IntN(6) {
		case 0, 1:
			return value{"COUNT(*)", integer}
		case 2:
			return value{"COUNT(" + g.of("", "DISTINCT ", "DISTINCT "+g.column(columns).sql+", ") + v.sql + ")", integer}
		}
		return grouped(value{g.of("MIN(", "MAX(") + v.sql + ")", v.kind})
	}
	sum := max(v.kind, decimal)
	switch n := g.IntN(10); {
	case n == 0 && v.kind != double:
		return value{"ROUND(100 * AVG(" + g.of("", "DISTINCT ") + v.sql + "), 3)", decimal}
	case n == 1:
		return value{"COALESCE(SUM(" + v.sql + "), 0) + COUNT(*)", sum}
	case n == 2 && v.kind == integer:
		return value{"CAST(" + g.of("BIT_AND(", "BIT_OR(", "BIT_XOR(") + v.sql + ") & 255 AS SIGNED)", integer}
	}
	return value{"SUM(" + g.of("", "", "DISTINCT ") + v.sql + ")", sum}
}

// finalAggregate returns an aggregate that is rounded, inexact or long, and so not to be computed with.
func (g *generator) finalAggregate(columns []value) value {
	v := g.column(columns)
	switch {
	case v.kind == integer && g.oneIn(4):
		return value{g.of("BIT_AND(", "BIT_OR(", "BIT_XOR(") + v.sql + ")", result}
	case v.kind <= double && !g.oneIn(4):
		return value{g.of("AVG(", "AVG(", "AVG(DISTINCT ", "VAR_POP(", "VAR_SAMP(", "STDDEV(", "STDDEV_SAMP(") + v.sql + ")", result}
	case slices.Contains([]kind{integer, decimal, date, exactText}, v.kind):
		return value{fmt.Sprintf("GROUP_CONCAT(%s%s ORDER BY %[2]s%s)", g.of("", "DISTINCT "), v.sql, g.of("", " DESC SEPARATOR '|'")), result}
	}
	return g.aggregate(columns)
}
