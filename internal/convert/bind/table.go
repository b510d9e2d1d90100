package bind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// cte is a link in the list of visible common table expressions, innermost first.
type cte struct {
	*ast.CommonTableExpression
	scope scope // where it was defined
}

func (s scope) with(clause *ast.WithClause) scope {
	if clause != nil {
		for _, c := range clause.CTEs {
			s.ctes = &cte{c, s}
		}
	}
	return s
}

// countTable keeps CTEs and aliases that use each other from multiplying without end.
func (b *binder) countTable() {
	if b.tableCount++; b.tableCount > MaxTables {
		lex.Fail(b.line(), "the query has more tables than the limit of %d, counting those of a CTE or an alias at each use", MaxTables)
	}
}

func (s scope) table(n *ast.TableSource) *rel.Table {
	s.countTable()
	name, stored := n.Source.(*ast.TableName)
	switch {
	case !stored:
		return derived(cmp.Or(n.AsName.O, "derived"), s.query(n.Source, s.outer, false), n.ColumnNames)
	case len(name.PartitionNames) > 0:
		s.refuse("PARTITION", "PARTITION")
	case name.AsOf != nil:
		s.refuse("AS OF", "OF")
	}
	alias := cmp.Or(n.AsName.O, name.Name.O)
	if c := s.findCTE(name); c != nil {
		return s.expand(c, alias)
	}
	if i := slices.IndexFunc(s.tokens[s.cursor:], func(t lex.Token) bool { return t.IsName() && t.Value() == name.Name.O }); i >= 0 {
		s.cursor += i
	}
	t := &rel.Table{Alias: alias, Schema: cmp.Or(name.Schema.O, s.Database), Name: name.Name.O}
	t.Layout = s.Describe(t.Schema, t.Name, s.line())
	s.first = cmp.Or(s.first, t)
	return t
}

func (s scope) findCTE(name *ast.TableName) (found *cte) {
	for c := s.ctes; c != nil && name.Schema.O == ""; c = c.scope.ctes {
		if c.Name.O == name.Name.O {
			return c
		}
		if found == nil && c.Name.L == name.Name.L {
			found = c
		}
	}
	return found
}

// expand binds a CTE anew for each use. Uses that come out alike share a helper view in the end.
func (s scope) expand(c *cte, alias string) *rel.Table {
	if slices.Contains(s.expanding, c.CommonTableExpression) {
		lex.Refuse(s.line(), "the recursive CTE "+c.Name.O)
	}
	inner, resume := c.scope, s.cursor
	if c.IsRecursive {
		inner.ctes = c
	}
	s.expanding, s.cursor = append(s.expanding, c.CommonTableExpression), s.start(c.Query)
	view := inner.query(c.Query.Query, inner.outer, false)
	s.expanding, s.cursor = s.expanding[:len(s.expanding)-1], resume
	return derived(alias, view, c.ColNameList)
}

func derived(alias string, view *rel.Block, names []ast.CIStr) *rel.Table {
	checkClosed(view, "a derived table")
	nameColumns(view, rel.Map(names, func(name ast.CIStr) string { return name.O }))
	return &rel.Table{Alias: alias, View: view}
}

func checkClosed(b *rel.Block, what string) {
	for _, column := range b.OuterColumns() {
		lex.Refuse(column.Line, what+" that uses the enclosing query's column "+column.Text[0])
	}
}

// nameColumns applies a column list, if there is one, and makes sure that the names suit a table.
func nameColumns(b *rel.Block, names []string) {
	switch {
	case names == nil:
	case slices.ContainsFunc(b.Outputs, rel.Output.IsStar):
		lex.NeedColumns(b.Line, "the columns of * are unknown", "list them")
	case len(names) != len(b.Outputs):
		lex.Fail(b.Line, "%d column names are given for a query of %d columns", len(names), len(b.Outputs))
	}
	for i, name := range names {
		b.Outputs[i].Name = name
	}
	used := rel.Names{}
	for _, o := range b.Outputs {
		switch taken := used[strings.ToLower(o.Name)]; {
		case o.IsStar():
		case taken:
			lex.Fail(o.Expr.Line, "two columns are called %s; give one an alias", o.Name)
		case used.Fresh(o.Name) != o.Name:
			lex.Fail(o.Expr.Line, "the column name %s has more than %d characters or starts with fv$", o.Name, rel.MaxName)
		}
	}
}
