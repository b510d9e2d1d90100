package lower

import (
	"slices"

	"flexviews/internal/convert/rel"
)

// correlate frees a subquery of outer columns, by giving it a key for each. It replaces t.View, and returns the
// condition that finds an outer row's groups in it.
//
// Where the subquery only equates its columns with outer ones of the same type, those are the keys. Otherwise it is joined
// to the distinct values of the outer columns, which is right for any use of them.
func (c *chain) correlate(t *rel.Table) (on []*rel.Expr) {
	q := t.View.Clone()
	checkNoHiddenCorrelation(q)
	if q.OuterColumns() == nil {
		return nil
	}
	inner, outer, rest, ok := equalities(q)
	pattern := "? = ?"
	if q.Where = rest; !ok || q.OuterColumns() != nil {
		q, inner, outer = c.joinDomain(t.View)
		pattern = "? <=> ?"
	}
	names := rel.Names{}
	rel.Map(q.Outputs, func(o rel.Output) string { return names.Fresh(o.Name) })
	keys := rel.Map(inner, func(e *rel.Expr) rel.Output { return rel.Output{Name: names.Fresh(describe(e)), Expr: e} })
	for i, key := range keys {
		on = append(on, rel.Make(rel.Other, pattern, t.Column(key.Name, q.Line), outer[i]))
	}
	if q.Outputs = append(keys, q.Outputs...); q.Grouped {
		q.Keys = append(inner, q.Keys...)
	}
	t.View = q
	return on
}

// joinDomain returns a subquery that reads its outer columns from a helper, with that helper's columns and what each must
// match outside. Values that are equal but spelt differently stay apart, since the subquery might tell them apart.
func (c *chain) joinDomain(q *rel.Block) (closed *rel.Block, inner, outer []*rel.Expr) {
	columns, own := q.OuterColumns(), q.Tables()
	for _, column := range columns {
		if column.Touches(own) {
			needOwner(column)
		}
	}
	x := newExporter(c.rowsBehind(columns, q.Line), "outer_values")
	rel.Map(columns, x.export)
	for _, o := range x.View.Outputs {
		if o.Expr.Field().Collated {
			spelling := rel.Output{Name: x.names.Fresh(o.Name + "_bytes"), Expr: rel.Make(rel.Other, "CAST(? AS BINARY)", o.Expr)}
			x.View.Outputs = append(x.View.Outputs, spelling)
		}
	}
	x.View.Distinct = true
	closed = q.Rewrite(func(e *rel.Expr) *rel.Expr {
		if e.Kind == rel.Column && !e.In(own) && e.In(x.inside) {
			return x.export(e)
		}
		return nil
	})
	closed.From = slices.Insert(closed.From, 0, rel.Join{Kind: rel.Inner, Table: x.Table})
	return closed, rel.Map(x.Outputs(q.Line), func(o rel.Output) *rel.Expr { return o.Expr }), x.View.Values()
}

// rowsBehind returns a small part of the chain in which the columns take every combination of values that they take in
// the rows of the whole.
func (c *chain) rowsBehind(columns []*rel.Expr, line int) *rel.Block {
	needed := slices.Concat(rel.Map(columns, func(e *rel.Expr) []*rel.Table { return e.Owners })...)
	isNeeded := func(j rel.Join) bool { return slices.Contains(needed, j.Table) }
	b := &rel.Block{Line: line}
	first := c.from[slices.IndexFunc(c.from, isNeeded)]
	if first.Kind == rel.Inner && !slices.ContainsFunc(needed, func(t *rel.Table) bool { return t != first.Table }) {
		b.From = []rel.Join{{Kind: rel.Inner, Table: first.Table}}
	} else {
		for _, j := range slices.Backward(c.from) {
			if isNeeded(j) || j.Kind == rel.Inner && !j.Aside {
				b.From = slices.Insert(b.From, 0, j)
				for _, column := range slices.Concat(rel.Map(j.On, (*rel.Expr).Columns)...) {
					needed = append(needed, column.Owners...)
				}
			}
		}
	}
	b.Where, _ = rel.Split(c.filter, func(e *rel.Expr) bool { return e.Within(b.Tables()) })
	return b
}

// checkNoHiddenCorrelation fails on an equality in a future helper that looks like a correlation, but whose outer side is
// unqualified. Any other unqualified column is taken to be an inner one, and the server objects if it is not.
func checkNoHiddenCorrelation(q *rel.Block) {
	for _, e := range q.Where {
		if e.Kind != rel.Equal || !e.Within(q.Tables()) {
			continue
		}
		if a, b := e.Args[0].Bare(), e.Args[1].Bare(); a.Kind == rel.Column && b.Kind == rel.Column {
			for _, column := range []*rel.Expr{b, a} {
				if column.MaybeOuter {
					needOwner(column)
				}
			}
		}
	}
}
