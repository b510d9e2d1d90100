// Package lex splits a script into tokens that remember their place, so that the user's own text can be passed on.
package lex

import (
	"slices"
	"strings"
)

// Kind is a token's class.
type Kind int

// The kinds of token. End stands for any position outside a run of tokens.
const (
	End Kind = iota
	Word
	QuotedName
	String
	Number
	Variable
	Symbol
	Conditional // a comment that some servers run: /*! ... */
)

// Token is a piece of a script, as typed.
type Token struct {
	Kind   Kind
	Text   string
	Offset int
	Line   int
	Spaced bool // white space or a comment comes before it
}

// Is reports whether the token is one of the given symbols or upper-case keywords.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Word || t.Kind == Symbol) &&
		slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, t.Text) })
}

// IsName reports whether the token can be an identifier.
func (t Token) IsName() bool { return t.Kind == Word || t.Kind == QuotedName }

var escapes = []string{`\0`, "\x00", `\b`, "\b", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\Z`, "\x1a", `\%`, `\%`, `\_`, `\_`, `\\`, `\`, `\`, ""}

// Value returns the token's text without its quoting.
func (t Token) Value() string {
	if t.Kind != QuotedName && t.Kind != String {
		return t.Text
	}
	quote := t.Text[:1]
	pairs := []string{quote + quote, quote}
	if t.Kind == String {
		pairs = slices.Concat(pairs, []string{`\` + quote, quote}, escapes)
	}
	return strings.NewReplacer(pairs...).Replace(t.Text[1 : len(t.Text)-1])
}

// Tokens is a run of tokens whose parentheses match.
type Tokens []Token

// At returns token i, or else an End on the last line.
func (ts Tokens) At(i int) Token {
	switch {
	case i >= 0 && i < len(ts):
		return ts[i]
	case len(ts) > 0:
		return Token{Line: ts[len(ts)-1].Line}
	}
	return Token{}
}

// Closing returns the index of the parenthesis that closes the innermost one open just after token i.
func (ts Tokens) Closing(i int) int {
	depth := 1
	for i++; i < len(ts); i++ {
		if ts[i].Is("(") {
			depth++
		} else if ts[i].Is(")") {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return i
}

// Source returns the stretch of the script that the tokens cover, with its comments and layout.
func (ts Tokens) Source(script string) string {
	last := ts[len(ts)-1]
	return script[ts[0].Offset : last.Offset+len(last.Text)]
}

// String returns the tokens on one line, without comments.
func (ts Tokens) String() string {
	var text strings.Builder
	for _, t := range ts {
		if t.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}
