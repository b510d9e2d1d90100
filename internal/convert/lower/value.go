package lower

import (
	"slices"
	"strings"

	"flexviews/internal/convert/rel"
)

// overNoRows gives the aggregates that are not NULL when there is nothing to aggregate.
var overNoRows = map[string]string{
	"COUNT": "0", "COUNT_DISTINCT": "0", "BIT_OR": "0 | 0", "BIT_XOR": "0 | 0", "BIT_AND": "~0",
}

var (
	one    = rel.Make(rel.Literal, "1")
	always = rel.Make(rel.Literal, "TRUE")
)

// value returns an expression with columns of new joins in place of its subqueries.
func (c *chain) value(e *rel.Expr) *rel.Expr {
	switch e.Kind {
	case rel.Scalar:
		return c.scalar(e.Query)
	case rel.Exists:
		if hasOneGroup(e.Query) {
			_, present := c.oneGroup(e.Query, "subquery")
			return rel.Make(rel.Other, "? IS TRUE", present)
		}
		return c.exists(c.rows(e.Query))
	case rel.Any:
		return c.any(e, false)
	default:
		return e.MapArgs(c.value)
	}
}

// truth is value for a place where NULL counts as false.
func (c *chain) truth(e *rel.Expr) *rel.Expr {
	switch e.Kind {
	case rel.And, rel.Or, rel.Paren:
		return e.MapArgs(c.truth)
	case rel.Any:
		return c.any(e, true)
	default:
		return c.value(e)
	}
}

// oneGroup joins a subquery that has aggregates and no GROUP BY. It returns its values, and the HAVING that says whether
// it has a row. Only the aggregates are stored, and an outer row that finds none sees them as they are over no rows.
func (c *chain) oneGroup(q *rel.Block, alias string) (values []*rel.Expr, present *rel.Expr) {
	groups, above := c.split(c.prepare(q), true)
	if groups.View.Outputs != nil {
		groups.Alias = alias
		j := rel.Join{Kind: rel.Inner, Table: groups, On: c.correlate(groups), Aside: true}
		if j.On != nil {
			j.Kind = rel.Left
			above = above.Rewrite(func(e *rel.Expr) *rel.Expr {
				if e.Kind == rel.Column && e.Owners[0] == groups {
					if empty := overNoRows[rel.Find(groups.View.Outputs, e.Name).Name]; empty != "" {
						return rel.Make(rel.Other, "COALESCE(?, "+empty+")", e)
					}
				}
				return nil
			})
		}
		c.from = append(c.from, j)
	}
	return rel.Map(above.Values(), c.value), c.truth(conjunction(above.Where))
}

// summary returns aggregates over the rows of a plain subquery.
func (c *chain) summary(q *rel.Block, alias string, aggregates ...*rel.Expr) []*rel.Expr {
	q = q.Clone()
	q.Grouped, q.Outputs = true, rel.Map(aggregates, func(e *rel.Expr) rel.Output { return rel.Output{Expr: e} })
	values, _ := c.oneGroup(q, alias)
	return values
}

// exists stores a MAX and not a COUNT, so that outer rows are visited only when the answer changes.
func (c *chain) exists(q *rel.Block) *rel.Expr {
	return rel.Make(rel.Other, "? IS NOT NULL", c.summary(q, "found", rel.Aggregated("MAX", one))[0])
}

// undecided is true if comparing left with some row of a plain subquery gives NULL.
func (c *chain) undecided(left []*rel.Expr, operator string, q *rel.Block) *rel.Expr {
	if len(left) > 1 {
		return c.exists(where(q, rel.Make(rel.Other, "? IS NULL", compare(left, operator, q.Values()))))
	}
	anyNull := c.summary(q, "nulls", rel.Aggregated("MAX", rel.Make(rel.Other, "? <=> NULL", q.Outputs[0].Expr)))[0]
	return rel.Make(rel.Other, "? + (? <=> NULL) > 0", anyNull, left[0]) // NULL if there is no row
}

func (c *chain) any(e *rel.Expr, nullIsFalse bool) *rel.Expr {
	left := c.comparands(e)
	if hasOneGroup(e.Query) {
		values, present := c.oneGroup(e.Query, "subquery")
		return when(present, compare(left, e.Name, values), "0")
	}
	q := c.rows(e.Query)
	found := c.exists(where(q, compare(left, e.Name, q.Values()).Conjuncts()...))
	if nullIsFalse {
		return found
	}
	return rel.Make(rel.Other, "CASE WHEN ? THEN 1 WHEN ? THEN NULL ELSE 0 END", found, c.undecided(left, e.Name, q))
}

func (c *chain) scalar(q *rel.Block) *rel.Expr {
	if slices.ContainsFunc(q.Outputs, rel.Output.IsStar) {
		needStarColumns(q.Line)
	}
	if hasOneGroup(q) {
		values, present := c.oneGroup(q, "subquery")
		return row(rel.Map(values, func(e *rel.Expr) *rel.Expr { return when(present, e, "NULL") }))
	}
	switch {
	case q.Distinct && q.IsUnion():
		q = distinctAsGroups(rel.Select(q, "subquery"))
	case q.Distinct && !q.Grouped:
		q = distinctAsGroups(q)
	case q.Distinct:
		q = distinctAsGroups(c.rows(q))
	}
	if q = c.rows(q); isLookup(q) {
		return row(c.joinTable(rel.Left, q))
	}
	// A second row is an error, which an expression can raise only by overflowing. The message quotes the expression.
	least := rel.Map(q.Values(), func(e *rel.Expr) *rel.Expr { return rel.Aggregated("MIN", e) })
	values := c.summary(q, "subquery", append(least, rel.CountRows)...)
	single := rel.Make(rel.Other, "~0 + LENGTH(IF(? > 1, 'Subquery returns more than 1 row', ''))", values[len(least)])
	return row(rel.Map(values[:len(least)], func(e *rel.Expr) *rel.Expr { return when(single, e, "NULL") }))
}

// isLookup reports whether a plain subquery fetches columns of one row by a unique key.
func isLookup(q *rel.Block) bool {
	inner, _, _, ok := equalities(q)
	computed := func(e *rel.Expr) bool { return e.Bare().Kind != rel.Column || !e.Within(q.Tables()) }
	return ok && len(q.From) == 1 && identifies(inner, q.From[0].Table) &&
		!slices.ContainsFunc(q.Values(), computed) && !slices.ContainsFunc(q.Where, (*rel.Expr).HasSubquery)
}

func when(condition, value *rel.Expr, otherwise string) *rel.Expr {
	if condition == always {
		return value
	}
	return rel.Make(rel.Other, "IF(?, ?, "+otherwise+")", condition, value)
}

func row(values []*rel.Expr) *rel.Expr {
	if len(values) == 1 {
		return values[0]
	}
	return rel.Make(rel.Row, "("+strings.Repeat("?, ", len(values)-1)+"?)", values...)
}
