package lower

import (
	"slices"

	"flexviews/internal/convert/rel"
)

// equated returns the two columns of a = b, if they are known to compare just as each of them groups and is indexed.
// Otherwise one value might equal two distinct ones, as 1 equals both '1' and '01'.
func equated(e *rel.Expr) (a, b *rel.Expr, ok bool) {
	if e = e.Bare(); e.Kind != rel.Equal {
		return nil, nil, false
	}
	a, b = e.Args[0].Bare(), e.Args[1].Bare()
	return a, b, a.Field().Domain != "" && a.Field().Domain == b.Field().Domain
}

// identifies reports whether the columns include one of the table's unique keys.
func identifies(columns []*rel.Expr, t *rel.Table) bool {
	return slices.ContainsFunc(t.Layout.Keys, func(key []string) bool {
		return !slices.ContainsFunc(key, func(name string) bool { return !slices.ContainsFunc(columns, t.Column(name, 0).Same) })
	})
}

// determinedBy returns a test for the columns that are known to have one value in each group of a block.
func determinedBy(b *rel.Block) func(column *rel.Expr) bool {
	var fixed []*rel.Expr
	for _, key := range b.Keys {
		if key = key.Bare(); len(key.Owners) == 1 {
			fixed = append(fixed, key)
		}
	}
	determined := func(column *rel.Expr) bool {
		return len(column.Owners) == 1 && (slices.ContainsFunc(fixed, column.Same) || identifies(fixed, column.Owners[0]))
	}
	equalities := slices.Clone(b.Where)
	for _, j := range b.From {
		if j.Kind == rel.Inner {
			equalities = append(equalities, j.On...)
		}
	}
	for before := -1; len(fixed) > before; {
		before = len(fixed)
		for _, e := range equalities {
			if x, y, ok := equated(e); ok && determined(x) != determined(y) {
				fixed = append(fixed, x, y)
			}
		}
	}
	return func(column *rel.Expr) bool { return column.In(b.Tables()) && determined(column) }
}

// equalities sorts the conjuncts of a subquery that use outer columns into pairs of an inner and an outer column. It
// fails if one is of another form.
func equalities(q *rel.Block) (inner, outer, rest []*rel.Expr, ok bool) {
	own := q.Tables()
	rest, correlated := rel.Split(q.Where, func(e *rel.Expr) bool { return e.Within(own) })
	for _, e := range correlated {
		a, b, alike := equated(e)
		if !alike || a.In(own) == b.In(own) {
			return nil, nil, nil, false
		}
		if b.In(own) {
			a, b = b, a
		}
		inner, outer = append(inner, a), append(outer, b)
	}
	return inner, outer, rest, true
}
