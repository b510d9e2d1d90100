package bind

import (
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser/ast"
	"github.com/pingcap/tidb/pkg/parser/opcode"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

var operatorKinds = map[opcode.Op]rel.Kind{
	opcode.LogicAnd: rel.And, opcode.LogicOr: rel.Or, opcode.Not: rel.Not, opcode.Not2: rel.Not, opcode.EQ: rel.Equal,
}

// comparisons gives each operator that can take ANY or ALL, and its opposite.
var comparisons = map[opcode.Op][2]string{
	opcode.EQ: {"=", "<>"}, opcode.NE: {"<>", "="}, opcode.LT: {"<", ">="}, opcode.GE: {">=", "<"}, opcode.GT: {">", "<="}, opcode.LE: {"<=", ">"},
}

// clause binds a whole expression.
func (s scope) clause(n ast.ExprNode) (*rel.Expr, span) {
	e, at := s.expr(n)
	s.confirm(n, at)
	s.cursor = at.end
	return e, at
}

// condition binds an ON, WHERE or HAVING as a list of conjuncts.
func (s scope) condition(n ast.ExprNode) []*rel.Expr {
	if n == nil || s.start(n) < 0 {
		return nil
	}
	e, _ := s.clause(n)
	return e.Conjuncts()
}

func (s scope) expr(n ast.ExprNode) (*rel.Expr, span) {
	start := s.start(n)
	e := &rel.Expr{Line: s.tokens[start].Line}
	if subquery, ok := n.(*ast.SubqueryExpr); ok {
		s.cursor = start
		e.Kind, e.Query = rel.Scalar, s.query(subquery.Query, &s, subquery.Exists)
		return e, span{start, s.tokens.Closing(start) + 1}
	}
	s.checkRepeatable(n, e.Line)
	if e.Name = s.aggregateType(n, e.Line); e.Name != "" {
		e.Kind, s = rel.Aggregate, s.insideAggregate(e.Line)
	}
	var operands []span
	for _, operand := range s.operands(n) {
		arg, at := s.expr(operand)
		e.Args, operands = append(e.Args, arg), append(operands, at)
	}
	whole := s.extent(n, operands)
	if e.Kind == rel.Aggregate {
		inside := span{start + 2, whole.end - 1}
		if s.tokens[inside.start].Is("ALL", "DISTINCT", "DISTINCTROW") && !s.tokens[inside.start+1].Is(".") && e.Name != "GROUP_CONCAT" {
			inside.start++
		}
		s.setText(e, inside, operands)
		return e, whole
	}
	s.setText(e, whole, operands)
	return s.classify(n, e), whole
}

// setText gives an expression the text around its operands.
func (s scope) setText(e *rel.Expr, whole span, operands []span) {
	var shape strings.Builder
	at := whole.start
	for _, next := range append(operands, span{start: whole.end}) {
		text := s.tokens[at:next.start].String()
		if next.start < whole.end && s.tokens[next.start].Spaced {
			text += " "
		}
		for _, t := range s.tokens[at:next.start] {
			if t.Kind == lex.Word {
				t.Text = strings.ToUpper(t.Text)
			}
			shape.WriteString(t.Text)
		}
		shape.WriteByte('?')
		e.Text, at = append(e.Text, text), next.end
	}
	e.Text[0], e.Shape = strings.TrimLeft(e.Text[0], " "), strings.TrimSuffix(shape.String(), "?")
}

func (s scope) classify(n ast.ExprNode, e *rel.Expr) *rel.Expr {
	switch n := n.(type) {
	case *ast.ColumnNameExpr:
		return s.column(n.Name, e)
	case ast.ValueExpr:
		e.Kind = rel.Literal
	case *ast.ParenthesesExpr:
		e.Kind = rel.Paren
	case *ast.RowExpr:
		e.Kind = rel.Row
	case *ast.BinaryOperationExpr:
		e.Kind = operatorKinds[n.Op]
	case *ast.UnaryOperationExpr:
		e.Kind = operatorKinds[n.Op]
	case *ast.ExistsSubqueryExpr:
		return negate(n.Not, &rel.Expr{Kind: rel.Exists, Line: e.Line, Query: e.Args[0].Query})
	case *ast.PatternInExpr:
		if n.Sel != nil {
			return negate(n.Not, quantified(e, "="))
		}
	case *ast.CompareSubqueryExpr:
		spelt, ok := comparisons[n.Op]
		if !ok {
			lex.Fail(e.Line, "<=> takes neither ANY nor ALL")
		}
		if n.All {
			return negate(true, quantified(e, spelt[1]))
		}
		return quantified(e, spelt[0])
	}
	return e
}

func negate(not bool, e *rel.Expr) *rel.Expr {
	if not {
		return rel.Make(rel.Not, "NOT ?", e).Atom()
	}
	return e
}

// quantified turns an expression whose operands are a value and a subquery into an Any.
func quantified(e *rel.Expr, comparison string) *rel.Expr {
	left, query := e.Args[:1], e.Args[1].Query
	if row := left[0].Bare(); row.Kind == rel.Row {
		left = row.Args
	}
	if slices.ContainsFunc(query.Outputs, rel.Output.IsStar) {
		lex.NeedColumns(e.Line, "the columns of the subquery's * are unknown", "list them")
	}
	if len(left) != len(query.Outputs) {
		lex.Fail(e.Line, "%d values are compared with a subquery of %d columns", len(left), len(query.Outputs))
	}
	return &rel.Expr{Kind: rel.Any, Line: e.Line, Name: comparison, Args: left, Query: query}
}
