package bind

import (
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// operand is a FROM clause, or one side of a join, as a left-deep chain with a filter.
type operand struct {
	chain   []rel.Join
	filter  []*rel.Expr
	tables  []*rel.Table
	outputs []rel.Output // what * stands for
	shared  []rel.Output // the columns of USING, each of which hides those that it equates
}

// table returns the table that a qualifier names, or nil. Some servers ignore the case of such names.
func (o operand) table(schema, alias string) (found *rel.Table) {
	for _, t := range o.tables {
		if (schema == "" || strings.EqualFold(schema, t.Schema)) && (t.Alias == alias || found == nil && strings.EqualFold(t.Alias, alias)) {
			found = t
		}
	}
	return found
}

// column returns the column that an unqualified name stands for, or nil if there can be none.
func (o operand) column(name string, line int) *rel.Expr {
	var sure, unsure []*rel.Table
	for _, t := range o.tables {
		if known, possible := t.Lookup(name); known {
			sure = append(sure, t)
		} else if possible {
			unsure = append(unsure, t)
		}
	}
	switch shared := rel.Find(o.shared, name); {
	case shared != nil:
		sure = shared.Owners
	case len(sure) > 1:
		lex.Fail(line, "column %s is ambiguous: both %s and %s have it", name, sure[0].Alias, sure[1].Alias)
	case sure == nil && unsure == nil:
		return nil
	case sure == nil:
		sure = unsure
	}
	e := sure[0].Column(name, line)
	e.Owners = sure
	return e
}

func (s scope) operand(n ast.ResultSetNode, hasStar bool) operand {
	join, ok := n.(*ast.Join)
	switch {
	case !ok:
		t := s.table(n.(*ast.TableSource)) //nolint:forcetypeassert // the grammar has no third kind of operand
		return operand{chain: []rel.Join{{Kind: rel.Inner, Table: t}}, tables: []*rel.Table{t}, outputs: t.Outputs(s.line())}
	case join.Right == nil:
		return s.operand(join.Left, hasStar)
	}
	left, right := s.operand(join.Left, hasStar), s.operand(join.Right, hasStar)
	for _, t := range right.tables {
		if other := left.table("", t.Alias); other != nil && other.Alias == t.Alias && other.Schema == t.Schema {
			lex.Fail(s.line(), "two tables are called %s; give each an alias of its own", t.Alias)
		}
	}
	s.from = operand{
		tables:  slices.Concat(left.tables, right.tables),
		outputs: slices.Concat(left.outputs, right.outputs),
		shared:  slices.Concat(left.shared, right.shared),
	}
	link := rel.Join{Kind: rel.Left}
	switch join.Tp {
	case ast.LeftJoin:
	case ast.RightJoin:
		left, right = right, left
	default:
		link.Kind = rel.Inner
	}
	if join.On != nil {
		link.On = s.at(inOn).condition(join.On.Expr)
	} else if names := s.commonNames(join, left, right); names != nil {
		s.from.equate(names, left, right, &link, s.line())
		if hasStar && slices.ContainsFunc(s.from.outputs, rel.Output.IsStar) || slices.ContainsFunc(link.On, unresolved) {
			link.Using = names
		}
	}
	s.from.link(left, right, link, s.line())
	return s.from
}

func unresolved(e *rel.Expr) bool { return e.Has(func(e *rel.Expr) bool { return len(e.Owners) > 1 }) }

// link sets the chain of a join. The right side of an inner join can be spliced in; that of an outer join stays a unit.
func (o *operand) link(left, right operand, link rel.Join, line int) {
	o.filter = left.filter
	switch {
	case len(right.chain) == 1:
		link.Table = right.chain[0].Table
	case link.Using != nil || link.Kind == rel.Inner && slices.ContainsFunc(right.chain, func(j rel.Join) bool { return j.Using != nil }):
		lex.NeedColumns(line, "which tables have the columns of USING is unknown", "write the condition with ON")
	case link.Kind == rel.Inner:
		o.chain, o.filter = slices.Concat(left.chain, right.chain), slices.Concat(left.filter, right.filter, link.On)
		return
	default:
		link.Table = &rel.Table{Alias: "nested", Nested: &rel.Block{Line: line, From: right.chain, Where: right.filter}}
		checkClosed(link.Table.Nested, "a nested join")
	}
	o.chain = append(slices.Clip(left.chain), link)
}

// commonNames returns the columns of a USING or NATURAL join.
func (s scope) commonNames(join *ast.Join, left, right operand) (names []string) {
	if !join.NaturalJoin {
		return rel.Map(join.Using, func(c *ast.ColumnName) string { return c.Name.O })
	}
	if slices.ContainsFunc(s.from.outputs, rel.Output.IsStar) {
		lex.NeedColumns(s.line(), "the columns of a NATURAL JOIN are unknown", "list them with USING")
	}
	for _, o := range left.outputs {
		if rel.Find(right.outputs, o.Name) != nil {
			names = append(names, o.Name)
		}
	}
	return names
}

// equate turns USING into ON. The shared columns come first in *, once, with the left side's values and in its order.
func (o *operand) equate(names []string, left, right operand, link *rel.Join, line int) {
	var shared []rel.Output
	for _, name := range names {
		l, r := left.column(name, line), right.column(name, line)
		if l == nil || r == nil {
			lex.Fail(line, "column %s of USING is not on both sides of the join", name)
		}
		link.On, shared = append(link.On, rel.Make(rel.Equal, "? = ?", l, r)), append(shared, rel.Output{Name: name, Expr: l})
	}
	isShared := func(o rel.Output) bool { return rel.Find(shared, o.Name) != nil }
	o.outputs = slices.Concat(
		slices.DeleteFunc(slices.Clone(left.outputs), func(o rel.Output) bool { return !isShared(o) }),
		slices.DeleteFunc(slices.Concat(left.outputs, right.outputs), isShared))
	o.shared = append(shared, o.shared...)
}
