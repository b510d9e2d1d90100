package lower

import (
	"cmp"
	"slices"
	"strings"

	"flexviews/internal/convert/rel"
)

// exporter makes a helper of a block, with just the columns that its reader asks for. Their names all hold a $, so that
// none is taken for a column that the user left unqualified.
type exporter struct {
	*rel.Table
	inside []*rel.Table
	names  rel.Names
}

func newExporter(b *rel.Block, alias string) *exporter {
	b = b.Clone()
	b.Outputs, b.Having, b.Distinct = nil, nil, false
	return &exporter{&rel.Table{Alias: alias, View: b}, b.Tables(), rel.Names{}}
}

// export returns the helper's column for an expression over the tables inside.
func (x *exporter) export(e *rel.Expr) *rel.Expr {
	e = e.Bare()
	i := slices.IndexFunc(x.View.Outputs, func(o rel.Output) bool { return o.Expr.Same(e) })
	if i < 0 {
		i = len(x.View.Outputs)
		rel.CheckWidth(i+1, x.View.Line)
		x.View.Outputs = append(x.View.Outputs, rel.Output{Name: x.names.Fresh(describe(e)), Expr: e})
	}
	return x.Column(x.View.Outputs[i].Name, e.Line)
}

// describe proposes a column's name: o$id for o.id, sum$amount for SUM(amount).
func describe(e *rel.Expr) string {
	prefix, name := "expr", ""
	e.Has(func(e *rel.Expr) bool {
		if e.Kind == rel.Column {
			name = e.Name[strings.LastIndex(e.Name, "$")+1:]
		}
		return name != ""
	})
	switch e.Kind {
	case rel.Column:
		prefix = e.Owners[0].Alias
	case rel.Aggregate:
		prefix = strings.ToLower(e.Name)
	}
	return prefix + "$" + cmp.Or(name, "all")
}

// columns is a rewrite for the reader's expressions.
func (x *exporter) columns(e *rel.Expr) *rel.Expr {
	switch {
	case e.Owners == nil || !e.Touches(x.inside):
		return nil
	case e.Kind == rel.Star:
		needStarColumns(e.Line)
	case !e.In(x.inside):
		needOwner(e)
	}
	return x.export(e)
}

// columnsAndSubqueries also moves inside the subqueries that need nothing else.
func (x *exporter) columnsAndSubqueries(e *rel.Expr) *rel.Expr {
	if e.Query != nil && x.canHold(e) {
		return x.export(e)
	}
	return x.columns(e)
}

// canHold reports whether a subquery's value can be a column of the helper.
func (x *exporter) canHold(subquery *rel.Expr) bool {
	return subquery.Within(x.inside) && (subquery.Kind != rel.Scalar || len(subquery.Query.Outputs) == 1)
}

func rewriteAll(list []*rel.Expr, replace func(*rel.Expr) *rel.Expr) []*rel.Expr {
	return rel.Map(list, func(e *rel.Expr) *rel.Expr { return e.Rewrite(replace) })
}
