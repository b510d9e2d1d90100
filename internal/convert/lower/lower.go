// Package lower turns a query in the relational form into views that the stored procedures can maintain.
//
// A view is a left-deep chain of joins with a filter and at most one level of grouping. These rules bring any block to
// that shape, each making a helper view where it must:
//
//   - prepare merges plain derived tables into their reader, and closes off nested joins.
//   - split parts a grouped block into its groups and what is computed from them.
//   - unnest turns subqueries into joins: a semi or anti join for a filter, else a join to an aggregate.
//   - correlate frees a subquery of outer columns, by grouping it on them.
//
// No rule changes a block that it is given.
package lower

import (
	"slices"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// The limits on one query.
const (
	MaxHelpers    = 100
	MaxJoined     = 61 // the servers' own
	MaxExpression = 65535
)

// Plan is a view with its helpers, each of which comes after those that it reads.
type Plan struct {
	View    *View
	Helpers []*View
	Notes   []string // what a reader of the calls should know
}

// View is the arguments of a view's calls to add_table, add_view and add_expr.
type View struct {
	Sources []Source
	Exprs   []Expr
}

// Source is a stored table or a helper.
type Source struct {
	Schema, Name string
	Helper       *View
	Alias, Join  string
}

// Expr is an expression of a view.
type Expr struct {
	Type, Text, Alias string
	Hidden            bool
}

type lowering struct {
	Plan
	anyTable *rel.Table
	helpers  map[*rel.Block]*View
}

// Lower plans a query, or fails through lex.Fail. anyTable is a stored table that it reads.
func Lower(query *rel.Block, anyTable *rel.Table) Plan {
	l := &lowering{anyTable: anyTable, helpers: map[*rel.Block]*View{}}
	l.View = l.view(query)
	return l.Plan
}

// helper plans a block that another reads. Blocks that come out alike share one view.
func (l *lowering) helper(b *rel.Block) *View {
	if l.helpers[b] == nil {
		v := l.view(b)
		if i := slices.IndexFunc(l.Helpers, v.equal); i >= 0 {
			v = l.Helpers[i]
		} else {
			l.Helpers = append(l.Helpers, v)
		}
		if l.helpers[b] = v; len(l.Helpers) > MaxHelpers || len(l.helpers) > 10*MaxHelpers {
			lex.Fail(b.Line, "the query needs more helper views than the limit of %d; write REFRESH COMPLETE before AS", MaxHelpers)
		}
	}
	return l.helpers[b]
}

func (v *View) equal(other *View) bool {
	return slices.Equal(v.Sources, other.Sources) && slices.Equal(v.Exprs, other.Exprs)
}

func (l *lowering) view(b *rel.Block) *View {
	b = mergeUnion(l.prepare(b))
	if b.Distinct && !b.Grouped {
		b = distinctAsGroups(b)
	}
	if !b.Grouped {
		return l.emitRows(l.unnest(b))
	}
	groups, above := l.split(b, false)
	if above.Distinct || slices.ContainsFunc(above.Exprs(), (*rel.Expr).HasSubquery) {
		return l.view(above)
	}
	return l.emitGroups(l.unnest(groups.View), above)
}

func distinctAsGroups(b *rel.Block) *rel.Block {
	if slices.ContainsFunc(b.Outputs, rel.Output.IsStar) {
		needStarColumns(b.Line)
	}
	b = b.Clone()
	b.Distinct, b.Grouped, b.Keys = false, true, b.Values()
	return b
}

func needStarColumns(line int) {
	lex.NeedColumns(line, "the columns of * must be known here", "list them")
}

func needOwner(column *rel.Expr) {
	lex.NeedColumns(column.Line, "which table has the column "+column.Name+" must be known", "qualify it")
}

// larger reports whether an expression has more than so many parts, without counting them all.
func larger(e *rel.Expr, parts int) bool {
	return e.Has(func(*rel.Expr) bool {
		parts--
		return parts < 0
	})
}
