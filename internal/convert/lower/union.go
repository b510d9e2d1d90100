package lower

import (
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/convert/rel"
)

// mergeUnion lets a block that reads only a UNION ALL read the branches themselves.
func mergeUnion(b *rel.Block) *rel.Block {
	t := b.From[0].Table
	plain := t.View != nil && t.View.IsUnion() && !t.View.Distinct && !t.View.Grouped && t.View.Where == nil
	if !plain || len(b.From) > 1 || slices.ContainsFunc(b.Exprs(), (*rel.Expr).HasSubquery) {
		return b
	}
	b = substitute(b, t, t.View)
	b.From = t.View.From
	return b
}

// branches returns the blocks to store for a union.
//
// In a union NULL has no type and a string constant gives way to a column's collation, but stored in a helper each would
// have a type of its own. So such a constant borrows the type of its column in another branch: it is coalesced with that
// column of an empty copy of the branch.
func (l *lowering) branches(union *rel.Block) []*rel.Block {
	typed := rel.Map(union.From, func(j rel.Join) *rel.Block { return l.prepare(j.Table.View) })
	if slices.ContainsFunc(typed, func(b *rel.Block) bool { return slices.ContainsFunc(b.Outputs, rel.Output.IsStar) }) {
		return typed
	}
	lenders := rel.Map(typed, (*rel.Block).Clone)
	for _, b := range typed {
		copies := map[int]*rel.Table{}
		for column, o := range b.Outputs {
			if !isConstant(o.Expr) || !isNull(o.Expr) && !o.Expr.Has(isString) {
				continue
			}
			values := rel.Map(lenders, func(b *rel.Block) *rel.Expr { return b.Outputs[column].Expr })
			if i := slices.IndexFunc(values, func(e *rel.Expr) bool { return !isConstant(e) }); i >= 0 {
				if copies[i] == nil {
					copies[i] = emptyCopy(lenders[i])
					b.From = append(b.From, rel.Join{Kind: rel.Left, Table: copies[i], On: []*rel.Expr{never}, Aside: true})
				}
				null := copies[i].Outputs(b.Line)[column].Expr
				if b.Grouped {
					null = rel.Aggregated("MIN", null)
				}
				b.Outputs[column].Expr = rel.Make(rel.Other, "COALESCE(?, ?)", null, o.Expr)
			} else if i = slices.IndexFunc(values, func(e *rel.Expr) bool { return !isNull(e) }); i >= 0 && isNull(o.Expr) {
				b.Outputs[column].Expr = rel.Make(rel.Other, "IF(FALSE, ?, NULL)", values[i])
			}
		}
	}
	return typed
}

func emptyCopy(b *rel.Block) *rel.Table {
	b = b.Clone()
	b.Where = []*rel.Expr{never}
	for i := range b.Outputs {
		b.Outputs[i].Name = fmt.Sprintf("type$%d", i+1)
	}
	return &rel.Table{Alias: "types", View: b}
}

func isConstant(e *rel.Expr) bool {
	return !e.Has(func(e *rel.Expr) bool { return e.Owners != nil || e.Query != nil || e.Kind == rel.Aggregate })
}

func isNull(e *rel.Expr) bool { return e.Bare().Shape == "NULL" }

func isString(e *rel.Expr) bool { return e.Kind == rel.Literal && strings.ContainsAny(e.Shape, `'"`) }
