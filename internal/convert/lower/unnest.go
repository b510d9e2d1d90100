package lower

import (
	"slices"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// chain is a block's joins and filter, growing as its subqueries are taken out.
type chain struct {
	*lowering
	from   []rel.Join
	filter []*rel.Expr // conjuncts of WHERE, free of subqueries
}

// unnest returns a prepared block with joins in place of the subqueries in its ON, WHERE and outputs.
func (l *lowering) unnest(b *rel.Block) *rel.Block {
	nested, plain := rel.Split(b.Where, (*rel.Expr).HasSubquery)
	c := &chain{lowering: l, filter: plain}
	b = b.Clone()
	for _, j := range b.From {
		j.On = rel.Map(j.On, c.truth)
		c.from = append(c.from, j)
	}
	var late []*rel.Expr
	for _, e := range nested {
		late = append(late, c.conjunct(e)...)
	}
	for i, o := range b.Outputs {
		b.Outputs[i].Expr = c.value(o.Expr)
	}
	b.From, b.Where = c.from, append(plain, late...)
	return b
}

// conjunct turns [NOT] EXISTS or [NOT] ANY into a semi or anti join. It returns what WHERE must still test.
func (c *chain) conjunct(whole *rel.Expr) []*rel.Expr {
	e, negated := whole.Bare(), false
	for e.Kind == rel.Not {
		e, negated = e.Args[0].Bare(), !negated
	}
	if e.Kind != rel.Exists && e.Kind != rel.Any || hasOneGroup(e.Query) || e.Kind == rel.Exists && !mayBeCorrelated(e.Query) {
		return []*rel.Expr{c.truth(whole)}
	}
	q, kind := c.rows(e.Query), rel.Semi
	if negated {
		kind = rel.Anti
	}
	if e.Kind == rel.Exists {
		c.filterBy(kind, q)
		return nil
	}
	left := c.comparands(e)
	if len(q.From) == 1 {
		checkCapture(left, q.From[0].Table)
	}
	switch {
	case !negated:
		c.filterBy(kind, where(q, compare(left, e.Name, q.Values()).Conjuncts()...))
	case len(left) == 1 && e.Query.OuterColumns() == nil: // the join keeps its equality; one row tells of NULLs
		c.filterBy(kind, where(q, compare(left, e.Name, q.Values())))
		return []*rel.Expr{rel.Make(rel.Other, "? IS NOT TRUE", c.undecided(left, e.Name, q))}
	default:
		c.filterBy(kind, where(q, rel.Make(rel.Other, "? IS NOT FALSE", compare(left, e.Name, q.Values()))))
	}
	return nil
}

func hasOneGroup(q *rel.Block) bool { return q.Grouped && q.Keys == nil }

func mayBeCorrelated(q *rel.Block) bool {
	return q.OuterColumns() != nil || slices.ContainsFunc(q.Where, func(e *rel.Expr) bool { return e.Has(isMaybeOuter) })
}

func isMaybeOuter(e *rel.Expr) bool { return e.MaybeOuter }

// checkCapture fails if an unqualified outer column, moved next to an inner table, might be read as that table's.
func checkCapture(outer []*rel.Expr, inner *rel.Table) {
	for _, column := range slices.Concat(rel.Map(outer, (*rel.Expr).Columns)...) {
		if _, possible := inner.Lookup(column.Name); possible && len(column.Owners) > 1 {
			needOwner(column)
		}
	}
}

// where returns a copy of a block with more conjuncts.
func where(q *rel.Block, conjuncts ...*rel.Expr) *rel.Block {
	q = q.Clone()
	q.Where = append(q.Where, conjuncts...)
	return q
}

// rows returns a subquery as a prepared block that neither groups nor is a union. Duplicates may come back.
func (c *chain) rows(q *rel.Block) *rel.Block {
	if q.Distinct {
		q = q.Clone()
		q.Distinct = false
	}
	q = c.prepare(q)
	if !q.Grouped && !q.IsUnion() {
		return q
	}
	x := newExporter(q, "subquery")
	x.View.Having = q.Having
	plain := &rel.Block{Line: q.Line, From: []rel.Join{{Kind: rel.Inner, Table: x.Table}}}
	for _, o := range q.Outputs {
		if o.IsStar() {
			needStarColumns(q.Line)
		}
		plain.Outputs = append(plain.Outputs, rel.Output{Name: o.Name, Expr: x.export(o.Expr)})
	}
	plain.Where = c.correlate(x.Table)
	return plain
}

// filterBy adds a semi or anti join to a plain subquery: to its one table, or else to a helper.
func (c *chain) filterBy(kind rel.JoinKind, q *rel.Block) {
	if len(q.From) == 1 && !slices.ContainsFunc(q.Where, (*rel.Expr).HasSubquery) {
		c.joinTable(kind, q)
		return
	}
	x := newExporter(q, "subquery")
	var on []*rel.Expr
	x.View.Where, on = rel.Split(q.Where, func(e *rel.Expr) bool { return e.Within(x.inside) })
	checkNoHiddenCorrelation(x.View)
	on = rewriteAll(on, x.columnsAndSubqueries)
	if x.View.OuterColumns() != nil || slices.ContainsFunc(on, (*rel.Expr).HasSubquery) {
		x = newExporter(q, "subquery")
		x.View.Grouped = true
		on = c.correlate(x.Table)
	}
	c.from = append(c.from, rel.Join{Kind: kind, Table: x.Table, On: on})
}

// joinTable joins a subquery's one table on its WHERE, and returns its outputs. An alias can put one subquery in two
// places, so each gets a table of its own.
func (c *chain) joinTable(kind rel.JoinKind, q *rel.Block) []*rel.Expr {
	table := *q.From[0].Table
	q = q.Rewrite(func(e *rel.Expr) *rel.Expr {
		if e.Kind != rel.Column || e.Owners[0] != q.From[0].Table {
			return nil
		}
		moved := *e
		moved.Owners = []*rel.Table{&table}
		return &moved
	})
	c.from = append(c.from, rel.Join{Kind: kind, Table: &table, On: q.Where, Aside: kind == rel.Left})
	return q.Values()
}

// comparands returns the left side of an ANY, which may be written several times.
func (c *chain) comparands(e *rel.Expr) []*rel.Expr {
	left := rel.Map(e.Args, c.value)
	if slices.ContainsFunc(left, func(e *rel.Expr) bool { return larger(e, MaxExpression) }) {
		lex.Refuse(e.Line, "so long a chain of comparisons with subqueries")
	}
	return left
}

// compare compares two rows. Equality is spelt out by columns, so that each can be a join's condition.
func compare(left []*rel.Expr, operator string, right []*rel.Expr) *rel.Expr {
	if operator != "=" {
		return rel.Make(rel.Other, "? "+operator+" ?", row(left), row(right))
	}
	all := rel.Make(rel.Equal, "? = ?", left[0], right[0])
	if len(left) > 1 {
		return rel.Make(rel.And, "? AND ?", all, compare(left[1:], operator, right[1:]))
	}
	return all
}
