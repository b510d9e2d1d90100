package lower

import (
	"slices"
	"strings"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// Merging stops at these sizes. A refresh has a term for each table, and each use of a column copies its expression.
const (
	maxMergedTables = 16
	maxMergedParts  = 500
)

// prepare returns a copy of a block that reads at least one table and has no nested join. An ON that remains holds no
// subquery that uses the table being joined, and an inner join's holds no subquery or outer column at all.
func (l *lowering) prepare(b *rel.Block) *rel.Block {
	b = b.Clone()
	if b.IsUnion() {
		return b
	}
	if b.From == nil {
		b.From = []rel.Join{{Kind: rel.Inner, Table: l.oneRow(b.Line)}}
	}
	for i := len(b.From) - 1; i >= 0; i-- {
		b = l.merge(b, i)
	}
	for i := range b.From {
		if j := &b.From[i]; j.Kind == rel.Inner {
			var late []*rel.Expr
			late, j.On = rel.Split(j.On, func(e *rel.Expr) bool { return e.HasSubquery() || !e.Within(b.Tables()) })
			b.Where = append(b.Where, late...)
		} else {
			b = l.closeOff(b, i)
		}
	}
	return b
}

// oneRow stands in for a missing FROM: an aggregate over no rows.
func (l *lowering) oneRow(line int) *rel.Table {
	table := *l.anyTable
	return &rel.Table{Alias: "one_row", View: &rel.Block{
		Line: line, From: []rel.Join{{Kind: rel.Inner, Table: &table}}, Where: []*rel.Expr{never}, Grouped: true,
	}}
}

var never = rel.Make(rel.Literal, "FALSE")

// merge replaces table i, if it is a plain derived table, by what it reads.
func (l *lowering) merge(b *rel.Block, i int) *rel.Block {
	j := b.From[i]
	d := j.Table.View
	if d == nil || j.Aside || d.Grouped || d.Distinct || d.IsUnion() {
		return b
	}
	d = l.prepare(d)
	if len(b.From)+len(d.From) > maxMergedTables || !settled(b) || !settled(d) || !substitutable(d) {
		return b
	}
	// On the optional side only a bare column is sure to turn NULL with a missing row: a constant or a COALESCE would not.
	computed := func(e *rel.Expr) bool { return e.Bare().Owners == nil }
	if j.Kind == rel.Left && (len(d.From) > 1 || slices.ContainsFunc(d.Values(), computed) || slices.ContainsFunc(d.Where, (*rel.Expr).HasSubquery)) {
		return b
	}
	b = substitute(b, j.Table, d)
	switch j = b.From[i]; {
	case j.Kind == rel.Left:
		d.From[0].Kind, d.From[0].On, d.Where = rel.Left, slices.Concat(j.On, d.Where), nil
	case len(d.From) == 1:
		d.From[0].On = j.On
	default:
		d.Where = append(d.Where, j.On...)
	}
	b.From, b.Where = slices.Replace(b.From, i, i+1, d.From...), append(d.Where, b.Where...)
	return b
}

// settled reports whether every name in a block is tied to one table, so that more tables can come into view, and
// whether each column may be replaced, which the one before -> may not.
func settled(b *rel.Block) bool {
	ok := !slices.ContainsFunc(b.From, func(j rel.Join) bool { return j.Using != nil })
	b.Rewrite(func(e *rel.Expr) *rel.Expr {
		ok = ok && len(e.Owners) <= 1 && !e.MaybeOuter && !strings.HasPrefix(e.Shape, "?->")
		return nil
	})
	return ok
}

func substitutable(d *rel.Block) bool {
	stars, others := rel.Split(d.Values(), func(e *rel.Expr) bool { return e.Kind == rel.Star })
	return len(stars) <= 1 && !slices.ContainsFunc(others, func(e *rel.Expr) bool { return larger(e, maxMergedParts) || e.HasSubquery() })
}

// substitute returns b with the outputs of d in place of the columns of t.
func substitute(b *rel.Block, t *rel.Table, d *rel.Block) *rel.Block {
	b = b.Rewrite(func(e *rel.Expr) *rel.Expr {
		if e.Kind != rel.Column || e.Owners[0] != t {
			return nil
		}
		if value := rel.Find(d.Outputs, e.Name); value != nil {
			return value
		}
		return d.Outputs[slices.IndexFunc(d.Outputs, rel.Output.IsStar)].Expr.Owners[0].Column(e.Name, e.Line)
	})
	b.Outputs = slices.Concat(rel.Map(b.Outputs, func(o rel.Output) []rel.Output {
		if o.IsStar() && o.Expr.Owners[0] == t {
			return d.Outputs
		}
		return []rel.Output{o}
	})...)
	return b
}

// closeOff makes a helper of the optional side of join i, if that is a nested join or a subquery in ON depends on it.
func (l *lowering) closeOff(b *rel.Block, i int) *rel.Block {
	j := b.From[i]
	side := j.Table.Nested
	if side == nil {
		side = &rel.Block{Line: b.Line, From: []rel.Join{{Kind: rel.Inner, Table: j.Table}}}
	}
	x := newExporter(side, j.Table.Alias)
	dependent := func(e *rel.Expr) bool {
		return e.Has(func(e *rel.Expr) bool { return e.Query != nil && e.Touches(x.inside) })
	}
	if j.Table.Nested == nil && !slices.ContainsFunc(j.On, dependent) {
		return b
	}
	twoSided := slices.ContainsFunc(j.On, func(e *rel.Expr) bool {
		return e.Has(func(e *rel.Expr) bool { return e.Query != nil && e.Touches(x.inside) && !x.canHold(e) })
	})
	if twoSided && b.OuterColumns() != nil {
		lex.Refuse(j.On[0].Line, "an outer join in a correlated subquery, with a subquery in its ON that depends on both sides,")
	}
	filter, on := rel.Split(j.On, func(e *rel.Expr) bool { return twoSided || e.Within(x.inside) })
	x.View.Where = append(x.View.Where, filter...)
	b.From[i] = rel.Join{Kind: j.Kind, Table: x.Table, On: rewriteAll(on, func(e *rel.Expr) *rel.Expr {
		if !e.Touches(x.inside) {
			return e
		}
		return x.columnsAndSubqueries(e)
	})}
	b = b.Rewrite(x.columns)
	if twoSided { // the helper holds the whole ON, like a subquery that is correlated with the tables before it
		_, plain := rel.Split(b.Where, (*rel.Expr).HasSubquery)
		b.From[i].On = (&chain{l, b.From[:i], plain}).correlate(x.Table)
	}
	return b
}
