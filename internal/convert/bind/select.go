package bind

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

func (s scope) selectBlock(n *ast.SelectStmt, forExists bool) *rel.Block {
	if i, found := slices.BinarySearch(s.offsets, n.Fields.Fields[0].Offset); found {
		s.cursor = i - 1
	}
	b := &rel.Block{Line: s.line(), Distinct: n.Distinct, Grouped: n.GroupBy != nil}
	s.block = b
	switch {
	case n.Kind == ast.SelectStmtKindValues:
		s.refuse("VALUES", "VALUES")
	case n.SelectIntoOpt != nil:
		lex.Fail(s.tokens[s.find(s.cursor, "INTO")].Line, "a view's SELECT cannot have INTO")
	case n.LockInfo != nil && n.LockInfo.LockType != ast.SelectLockNone:
		s.refuse("a locking read", "FOR", "LOCK")
	case n.GroupBy != nil && n.GroupBy.Rollup:
		s.refuse("WITH ROLLUP", "ROLLUP")
	}
	if n.From != nil {
		hasStar := !forExists && slices.ContainsFunc(n.Fields.Fields, func(f *ast.SelectField) bool { return f.WildCard != nil && f.WildCard.Table.O == "" })
		s.from = s.operand(n.From.TableRefs, hasStar)
	}
	end := s.cursor
	for i, field := range n.Fields.Fields {
		b.Outputs = append(b.Outputs, s.at(inOutputs).outputs(field, i+1)...)
		rel.CheckWidth(len(b.Outputs), b.Line)
	}
	s.cursor = max(s.cursor, end)
	b.From, b.Where = s.from.chain, slices.Concat(s.from.filter, s.at(inWhere).condition(n.Where))
	if n.GroupBy != nil {
		rel.CheckWidth(len(n.GroupBy.Items), b.Line)
		b.Keys = rel.Map(n.GroupBy.Items, s.at(inGroupBy).key)
	}
	if n.Having != nil {
		b.Having = s.at(inHaving).condition(n.Having.Expr)
	}
	if forExists {
		b.Outputs, b.Distinct = nil, false
	}
	if !b.Grouped {
		b.Where, b.Having = append(b.Where, b.Having...), nil
	}
	checkAggregates(b)
	return b
}

func (s scope) outputs(field *ast.SelectField, position int) []rel.Output {
	if field.WildCard == nil {
		e, at := s.clause(field.Expr)
		if bare := e.Bare(); bare.Kind == rel.Row || bare.Kind == rel.Scalar && len(bare.Query.Outputs) > 1 {
			lex.Fail(e.Line, "a selected value must be one column")
		}
		return []rel.Output{{Name: s.outputName(field, at, position), Expr: e}}
	}
	if alias := field.WildCard.Table.O; alias != "" {
		t := s.from.table(field.WildCard.Schema.O, alias)
		if t == nil {
			lex.Fail(s.block.Line, "unknown table in %s.*", alias)
		}
		return t.Outputs(s.block.Line)
	}
	if s.from.tables == nil {
		lex.Fail(s.block.Line, "* needs a FROM clause")
	}
	if s.from.shared != nil && slices.ContainsFunc(s.from.outputs, rel.Output.IsStar) {
		return []rel.Output{{Expr: &rel.Expr{Kind: rel.Star, Line: s.block.Line, Owners: s.from.tables}}}
	}
	return s.from.outputs
}

// outputName names a result column as CREATE VIEW does.
func (s scope) outputName(field *ast.SelectField, at span, position int) string {
	if field.AsName.O != "" {
		return strings.TrimLeft(field.AsName.O, " ")
	}
	name := s.Script[s.tokens[at.start].Offset:s.sourceEnd(at.end)]
	switch n := withoutSigns(field.Expr).(type) {
	case *ast.ColumnNameExpr:
		return n.Name.Name.O
	case ast.ValueExpr:
		switch t := s.tokens[s.start(n)]; {
		case t.Is("NULL"):
			name = "NULL"
		case t.Kind != lex.String:
			name = t.Text
		case t.Text[0] == '\'' || t.Text[0] == '"':
			name = strings.TrimLeft(n.GetString(), " ")
		}
	}
	if name == "" || utf8.RuneCountInString(name) > rel.MaxName || strings.HasSuffix(name, " ") ||
		strings.ContainsFunc(name, func(r rune) bool { return r == 0 || r > 0xFFFF }) {
		return fmt.Sprintf("Name_exp_%d", position)
	}
	return name
}

// sourceEnd returns where in the script the token before token i ends.
func (s scope) sourceEnd(i int) int {
	last := s.Tokens[len(s.Tokens)-1]
	if i < len(s.tokens) {
		next, _ := slices.BinarySearchFunc(s.Tokens, s.tokens[i].Offset, func(t lex.Token, offset int) int { return t.Offset - offset })
		last = s.Tokens[next-1]
	}
	return last.Offset + len(last.Text)
}

// withoutSigns removes the parentheses and plus signs that the servers' grammars drop.
func withoutSigns(n ast.ExprNode) ast.ExprNode {
	switch outer := n.(type) {
	case *ast.ParenthesesExpr:
		return withoutSigns(outer.Expr)
	case *ast.UnaryOperationExpr:
		if outer.Op.String() == "plus" {
			return withoutSigns(outer.V)
		}
	}
	return n
}

func (s scope) key(item *ast.ByItem) *rel.Expr {
	ordinal, ok := item.Expr.(*ast.PositionExpr)
	if !ok {
		e, _ := s.clause(item.Expr)
		return e.Bare()
	}
	line, outputs := s.tokens.At(s.find(s.cursor, "GROUP")).Line, s.block.Outputs
	switch {
	case slices.ContainsFunc(outputs[:min(ordinal.N, len(outputs))], rel.Output.IsStar):
		lex.NeedColumns(line, fmt.Sprintf("which column GROUP BY %d means is unknown", ordinal.N), "name it")
	case ordinal.N < 1 || ordinal.N > len(outputs):
		lex.Fail(line, "GROUP BY %d is not the position of a selected column", ordinal.N)
	case outputs[ordinal.N-1].Expr.HasAggregate():
		lex.Fail(line, "GROUP BY %d names an aggregate", ordinal.N)
	}
	return outputs[ordinal.N-1].Expr.Bare()
}

// checkAggregates refuses an aggregate that belongs to an enclosing query, and a column from no row in particular.
func checkAggregates(b *rel.Block) {
	own := b.Tables()
	var check func(e *rel.Expr) *rel.Expr
	check = func(e *rel.Expr) *rel.Expr {
		switch {
		case e.Kind == rel.Aggregate:
			if e.Columns() != nil && !e.Touches(own) {
				lex.Refuse(e.Line, "an aggregate of only an enclosing query's columns")
			}
			return e
		case b.Keys == nil && !e.HasAggregate() && e.Touches(own):
			lex.Refuse(e.Line, "a column beside an aggregate, with no GROUP BY to say which row it comes from,")
		}
		return e.MapArgs(check)
	}
	if b.Grouped {
		rel.Map(slices.Concat(b.Values(), b.Having), check)
	}
}
