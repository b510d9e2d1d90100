package lower

import (
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// splitter moves a block's keys and aggregates into a table of groups.
type splitter struct {
	*lowering
	*exporter
	keys       []*rel.Expr
	determined func(column *rel.Expr) bool
}

// split returns a grouped block's groups, whose outputs are keys and aggregates, and a plain block that computes the
// result from them. With operands set, the results will be used inside other expressions.
func (l *lowering) split(b *rel.Block, operands bool) (groups *rel.Table, above *rel.Block) {
	s := &splitter{lowering: l, exporter: newExporter(b, "grouped"), determined: determinedBy(b)}
	_, s.keys = rel.Split(b.Keys, isConstant)
	if s.keys == nil && b.Keys != nil { // there is one group, but only while there are rows
		s.exporter.View.Keys = b.Keys[:1]
	} else {
		s.exporter.View.Keys = slices.Clone(s.keys)
	}
	rel.Map(s.exporter.View.Keys, s.export)
	above = &rel.Block{Line: b.Line, From: []rel.Join{{Kind: rel.Inner, Table: s.Table}}, Distinct: b.Distinct}
	for _, o := range b.Outputs {
		if o.IsStar() {
			needStarColumns(b.Line)
		}
		if o.Expr.Bare().Kind == rel.Aggregate && !operands {
			o.Expr = s.export(o.Expr)
		} else {
			o.Expr = s.lift(o.Expr, true)
		}
		above.Outputs = append(above.Outputs, o)
	}
	above.Where = rel.Map(b.Having, func(e *rel.Expr) *rel.Expr { return s.lift(e, true) })
	return s.Table, above
}

// lift restates an expression over the groups' columns. A whole expression is an output or a conjunct of HAVING.
func (s *splitter) lift(e *rel.Expr, whole bool) *rel.Expr {
	if e.Kind == rel.Aggregate {
		return s.aggregate(e)
	}
	if !e.HasAggregate() && e.Bare().Kind != rel.Row {
		if lifted := e.Rewrite(s.key); !lifted.Touches(s.inside) {
			return lifted
		}
		return s.pick(e, whole)
	}
	lifted := *e.MapArgs(func(arg *rel.Expr) *rel.Expr { return s.lift(arg, false) })
	if e.Query != nil {
		lifted.Query = e.Query.Rewrite(func(e *rel.Expr) *rel.Expr {
			if e.Kind == rel.Column {
				return s.lift(e, false)
			}
			return s.key(e)
		})
	}
	return &lifted
}

// aggregate returns an aggregate as an operand. There the server gives AVG more digits than a column keeps.
func (s *splitter) aggregate(e *rel.Expr) *rel.Expr {
	suffix, isMean := strings.CutPrefix(e.Name, "AVG")
	if !isMean {
		return s.export(e)
	}
	sum, count := *e, *e
	sum.Name, count.Name = "SUM"+suffix, "COUNT"+suffix
	return rel.Make(rel.Mean, "? / ?", s.export(&sum), s.export(&count))
}

// key is a rewrite that replaces group keys. A column that they determine can be a key too: it splits no group.
func (s *splitter) key(e *rel.Expr) *rel.Expr {
	if i := slices.IndexFunc(s.keys, e.Same); i >= 0 {
		return s.export(s.keys[i])
	}
	if e.Kind == rel.Column && s.determined(e) {
		s.keys, s.exporter.View.Keys = append(s.keys, e), append(s.exporter.View.Keys, e)
		return s.export(e)
	}
	return nil
}

// pick handles an expression that is neither grouped nor aggregated. If the keys determine it, it has one value in the
// group; if not, the server may answer with any of its values. The least is right either way.
func (s *splitter) pick(e *rel.Expr, whole bool) *rel.Expr {
	for _, column := range e.Columns() {
		partOfKey := func(key *rel.Expr) bool {
			return key.Bare().Kind != rel.Column && slices.ContainsFunc(key.Columns(), column.Same)
		}
		if !whole && slices.ContainsFunc(s.keys, partOfKey) { // two picks might come from different rows
			lex.Refuse(column.Line, "the column "+column.Name+", which is used beside an aggregate but is only part of a GROUP BY expression,")
		}
	}
	note := fmt.Sprintf("Line %d: a value that is neither grouped nor aggregated is taken as its group's MIN.", e.Line)
	if !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
	return s.export(rel.Aggregated("MIN", e))
}
