// Package rel is the relational form of a query: blocks of joined tables, and expressions whose columns point at their
// tables. An expression is never changed once made, and keeps the user's text around the parts that lowering replaces.
package rel

import (
	"slices"
	"strings"
)

// Kind says what lowering needs to know of an expression.
type Kind int

// The kinds of expression.
const (
	Other     Kind = iota
	Literal        // a number, string or NULL
	Column         // Name in one of Owners
	Star           // all columns of Owners, whose names are unknown
	Aggregate      // Name is its add_expr type, and Text what stands between its parentheses
	Scalar         // (Query)
	Exists         // EXISTS (Query)
	Any            // (Args) Name ANY (Query), where Name is a comparison; IN and ALL are put in terms of it
	Mean           // a sum over a count, standing for AVG
	Paren
	Row
	And
	Or
	Not
	Equal
)

// Expr is a scalar expression.
type Expr struct {
	Kind  Kind
	Line  int
	Text  []string // before, between and after Args
	Shape string   // Text without regard to case and spacing
	Args  []*Expr
	Name  string
	Query *Block

	Owners     []*Table // several if the column is unqualified and their columns are unknown
	MaybeOuter bool     // an unqualified column in a subquery that may belong to an enclosing query instead
	Qualifier  string   // the table's name in Text
}

// Make builds an expression from a pattern that has a ? for each argument.
func Make(kind Kind, pattern string, args ...*Expr) *Expr {
	e := &Expr{Kind: kind, Text: strings.Split(pattern, "?"), Shape: pattern}
	if len(args) > 0 {
		e.Line = args[0].Line
	}
	for _, arg := range args {
		e.Args = append(e.Args, arg.Atom())
	}
	return e
}

// Aggregated builds an aggregate of the given add_expr type.
func Aggregated(name string, arg *Expr) *Expr {
	return &Expr{Kind: Aggregate, Line: arg.Line, Name: name, Text: []string{"", ""}, Shape: "?", Args: []*Expr{arg}}
}

// CountRows is COUNT(*).
var CountRows = &Expr{Kind: Aggregate, Name: "COUNT", Text: []string{"*"}, Shape: "*"}

// Atom returns the expression in a form that can be any operator's operand.
func (e *Expr) Atom() *Expr {
	if slices.Contains([]Kind{Literal, Column, Aggregate, Scalar, Paren, Row}, e.Kind) {
		return e
	}
	return &Expr{Kind: Paren, Line: e.Line, Text: []string{"(", ")"}, Args: []*Expr{e}}
}

// Bare returns the expression without its outer parentheses.
func (e *Expr) Bare() *Expr {
	for e.Kind == Paren {
		e = e.Args[0]
	}
	return e
}

// MapArgs returns the expression with f applied to its arguments.
func (e *Expr) MapArgs(f func(*Expr) *Expr) *Expr {
	if len(e.Args) == 0 {
		return e
	}
	mapped := *e
	mapped.Args = Map(e.Args, func(arg *Expr) *Expr {
		result := f(arg)
		if result.Kind == arg.Kind && result.Shape == arg.Shape || e.Kind == Paren {
			return result
		}
		return result.Atom()
	})
	return &mapped
}

// Rewrite replaces, outermost first and in subqueries too, each part for which replace does not return nil.
func (e *Expr) Rewrite(replace func(*Expr) *Expr) *Expr {
	if result := replace(e); result != nil {
		return result
	}
	e = e.MapArgs(func(arg *Expr) *Expr { return arg.Rewrite(replace) })
	if e.Query != nil {
		rewritten := *e
		rewritten.Query = e.Query.Rewrite(replace)
		return &rewritten
	}
	return e
}

// Has reports whether the expression or a part of it passes a test. It does not look inside subqueries.
func (e *Expr) Has(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Has(test) })
}

// HasSubquery reports whether the expression holds a subquery.
func (e *Expr) HasSubquery() bool { return e.Has(func(e *Expr) bool { return e.Query != nil }) }

// HasAggregate reports whether the expression holds an aggregate of its own block.
func (e *Expr) HasAggregate() bool { return e.Has(func(e *Expr) bool { return e.Kind == Aggregate }) }

// Columns returns the columns that the expression takes from its block or an enclosing one.
func (e *Expr) Columns() (columns []*Expr) {
	e.Has(func(e *Expr) bool {
		if e.Kind == Column || e.Kind == Star {
			columns = append(columns, e)
		} else if e.Query != nil {
			columns = append(columns, e.Query.OuterColumns()...)
		}
		return false
	})
	return columns
}

// In reports whether a column is certain to come from one of the tables.
func (e *Expr) In(tables []*Table) bool {
	return !slices.ContainsFunc(e.Owners, func(t *Table) bool { return !slices.Contains(tables, t) })
}

// Within reports whether the expression needs no other tables.
func (e *Expr) Within(tables []*Table) bool {
	return !slices.ContainsFunc(e.Columns(), func(c *Expr) bool { return !c.In(tables) })
}

// Touches reports whether the expression may need one of the tables.
func (e *Expr) Touches(tables []*Table) bool {
	return slices.ContainsFunc(e.Columns(), func(c *Expr) bool {
		return slices.ContainsFunc(c.Owners, func(t *Table) bool { return slices.Contains(tables, t) })
	})
}

// Same reports whether two expressions differ only in spelling.
func (e *Expr) Same(other *Expr) bool {
	a, b := e.Bare(), other.Bare()
	if a.Kind != b.Kind || !strings.EqualFold(a.Name, b.Name) {
		return false
	}
	if a.Kind == Column {
		return a.Touches(b.Owners)
	}
	return a.Shape == b.Shape && a.Query == b.Query && slices.EqualFunc(a.Args, b.Args, (*Expr).Same)
}

// Conjuncts splits a condition at its top-level ANDs.
func (e *Expr) Conjuncts() []*Expr {
	if e = e.Bare(); e.Kind == And {
		return append(e.Args[0].Conjuncts(), e.Args[1].Conjuncts()...)
	}
	return []*Expr{e}
}

// Map returns a new slice of the results of f.
func Map[From, To any](list []From, f func(From) To) []To {
	var mapped []To
	for _, item := range list {
		mapped = append(mapped, f(item))
	}
	return mapped
}

// Split returns the expressions that pass a test, and the others.
func Split(list []*Expr, test func(*Expr) bool) (passed, failed []*Expr) {
	for _, e := range list {
		if test(e) {
			passed = append(passed, e)
		} else {
			failed = append(failed, e)
		}
	}
	return passed, failed
}
