package lower

import (
	"strings"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// render returns an expression's text, with each column spelt by the given function.
func render(root *rel.Expr, spell func(column *rel.Expr) string) string {
	var text []byte
	write := func(piece string) {
		if len(text) > 0 && piece != "" && fuses(text[len(text)-1]) && fuses(piece[0]) {
			text = append(text, ' ')
		}
		if text = append(text, piece...); len(text) > MaxExpression {
			lex.Fail(root.Line, "an expression is longer than the limit of %d bytes", MaxExpression)
		}
	}
	var walk func(e *rel.Expr)
	walk = func(e *rel.Expr) {
		if e.Kind == rel.Column {
			write(spell(e))
			return
		}
		write(e.Text[0])
		for i, arg := range e.Args {
			walk(arg)
			write(e.Text[i+1])
		}
	}
	walk(keepMeanDigits(root.Bare()))
	return strings.TrimSpace(string(text))
}

// fuses reports whether a byte could join a like one into a single token.
func fuses(c byte) bool { return lex.IsWordByte(c) || c == '`' || c == '\'' || c == '"' }
