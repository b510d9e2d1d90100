package bind

import (
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// scope is what names mean at one place in a query.
type scope struct {
	*binder
	outer *scope
	ctes  *cte
	from  operand
	block *rel.Block
	place place
}

// place is the part of a SELECT that an expression is in, as an error names it.
type place string

const (
	inOn        place = "ON"
	inWhere     place = "WHERE"
	inGroupBy   place = "GROUP BY"
	inHaving    place = "HAVING"
	inOutputs   place = "the select list"
	inAggregate place = "another aggregate"
)

func (s scope) at(p place) scope {
	s.place = p
	return s
}

func (s scope) insideAggregate(line int) scope {
	if s.place != inOutputs && s.place != inHaving {
		lex.Fail(line, "an aggregate cannot be used in %s", s.place)
	}
	s.block.Grouped = true
	return s.at(inAggregate)
}

// column resolves a name. The result keeps the spelling in typed, unless it is the expression behind an alias.
func (s scope) column(name *ast.ColumnName, typed *rel.Expr) *rel.Expr {
	if name.Table.O == "" {
		if aliased := s.alias(name.Name.O, typed.Line); aliased != nil {
			aliased.Rewrite(func(e *rel.Expr) *rel.Expr {
				if e.Query != nil {
					s.countTable()
				}
				return nil
			})
			return aliased.Atom()
		}
	}
	e := s.resolve(name, typed.Line)
	if e == nil {
		lex.Fail(typed.Line, "unknown column %s in %s", typed.Text[0], s.place)
	}
	if name.Schema.O == "" {
		e.Text, e.Qualifier = typed.Text, name.Table.O
	}
	return e
}

func (s scope) resolve(name *ast.ColumnName, line int) *rel.Expr {
	var e *rel.Expr
	if name.Table.O == "" {
		e = s.from.column(name.Name.O, line)
	} else if t := s.from.table(name.Schema.O, name.Table.O); t != nil {
		if _, possible := t.Lookup(name.Name.O); possible {
			return t.Column(name.Name.O, line)
		}
	}
	switch {
	case s.outer == nil:
	case e == nil && name.Table.O == "" && s.outer.hasAlias(name.Name.O):
		lex.Refuse(line, "the alias "+name.Name.O+" inside a subquery")
	case e == nil:
		return s.outer.resolve(name, line)
	case !certain(e):
		e.MaybeOuter = s.outer.mayHave(e.Name) && !s.outer.hasAlias(e.Name)
	}
	return e
}

// hasAlias reports whether a subquery here would see an alias of that name in place of a table's column.
func (s scope) hasAlias(name string) bool {
	aliased := rel.Find(s.block.Outputs, name)
	return s.place == inHaving && aliased != nil && (aliased.Kind != rel.Column || !strings.EqualFold(aliased.Name, name))
}

func (s scope) mayHave(column string) bool {
	return s.outer != nil && s.outer.mayHave(column) || slices.ContainsFunc(s.from.tables, func(t *rel.Table) bool {
		_, possible := t.Lookup(column)
		return possible
	})
}

// certain reports whether a column is known to exist.
func certain(column *rel.Expr) bool {
	known, _ := column.Owners[0].Lookup(column.Name)
	return known
}

// alias returns the select-list expression that a name stands for, if it does. GROUP BY prefers a table's column to an
// alias. HAVING prefers an alias to any column but one that is grouped by.
func (s scope) alias(name string, line int) *rel.Expr {
	if s.place != inGroupBy && s.place != inHaving {
		return nil
	}
	named := func(e *rel.Expr) bool { return e.Kind == rel.Column && strings.EqualFold(e.Name, name) }
	aliased := rel.Find(s.block.Outputs, name)
	switch {
	case s.place == inHaving:
		if i := slices.IndexFunc(s.block.Keys, named); i >= 0 {
			return s.block.Keys[i]
		}
	case aliased == nil || named(aliased.Bare()):
	default:
		column := s.from.column(name, line)
		if column != nil && (certain(column) || slices.ContainsFunc(aliased.Columns(), column.Same)) {
			return nil
		}
		if aliased.HasAggregate() {
			lex.Fail(line, "GROUP BY %s names an aggregate", name)
		}
		if column != nil {
			s.assumeAbsent(column)
		}
	}
	return aliased
}

// assumeAbsent records that the query has been read as though the column's possible owners did not have it.
func (b *binder) assumeAbsent(column *rel.Expr) {
	for _, t := range column.Owners {
		if t.View != nil {
			for _, star := range t.View.Outputs {
				if star.IsStar() {
					b.assumeAbsent(&rel.Expr{Name: column.Name, Owners: star.Expr.Owners})
				}
			}
		} else if absent := (Absent{t.Schema, t.Name, column.Name}); !slices.Contains(b.absent, absent) {
			b.absent = append(b.absent, absent)
		}
	}
}
