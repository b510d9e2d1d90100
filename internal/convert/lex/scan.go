package lex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxNesting is how deep parentheses may nest.
const MaxNesting = 64

var (
	number = regexp.MustCompile(`^(?:0x[[:xdigit:]]+|0b[01]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)`)
	symbol = regexp.MustCompile(`^(?:<=>|->>|->|<=|>=|<>|!=|<<|>>|&&|\|\||:=|.)`)
)

type scanner struct {
	script       string
	offset, line int
	statement    Tokens
	open         []int // the lines of unclosed parentheses
}

// Statements splits a script at its semicolons, by the servers' default quoting rules, and yields what is not empty.
func Statements(script string) func(yield func(Tokens) bool) {
	return func(yield func(Tokens) bool) {
		s := scanner{script: script, line: 1}
		for s.offset < len(script) {
			if s.readStatement(); len(s.statement) > 0 && !yield(s.statement) {
				return
			}
		}
	}
}

func (s *scanner) readStatement() {
	s.statement = nil
	for {
		t := s.next()
		switch {
		case t.Kind == End || t.Is(";"):
			if len(s.open) > 0 {
				Fail(s.open[len(s.open)-1], "a parenthesis is not closed")
			}
			return
		case t.Is("("):
			if s.open = append(s.open, t.Line); len(s.open) > MaxNesting {
				Fail(t.Line, "parentheses nest deeper than the limit of %d", MaxNesting)
			}
		case t.Is(")"):
			if len(s.open) == 0 {
				Fail(t.Line, "a parenthesis closes that was not opened")
			}
			s.open = s.open[:len(s.open)-1]
		}
		s.statement = append(s.statement, t)
	}
}

func (s *scanner) next() Token {
	start := s.offset
	for n := s.blank(); n > 0; n = s.blank() {
		s.take(n)
	}
	t := Token{Offset: s.offset, Line: s.line, Spaced: s.offset > start}
	if s.offset < len(s.script) {
		var n int
		t.Kind, n = s.measure(s.script[s.offset:], t.Spaced)
		t.Text = s.take(n)
	}
	return t
}

func (s *scanner) take(n int) string {
	text := s.script[s.offset : s.offset+n]
	s.offset += n
	s.line += strings.Count(text, "\n")
	return text
}

// blank returns the length of the white space or comment that comes next.
func (s *scanner) blank() int {
	rest := s.script[s.offset:]
	switch {
	case strings.HasPrefix(rest, "#"), strings.HasPrefix(rest, "--") && (len(rest) == 2 || rest[2] <= ' '):
		comment, _, _ := strings.Cut(rest, "\n")
		return len(comment)
	case strings.HasPrefix(rest, "/*") && !isConditional(rest):
		return s.comment(rest)
	}
	return len(rest) - len(strings.TrimLeft(rest, " \t\n\v\f\r"))
}

func isConditional(text string) bool {
	return strings.HasPrefix(text, "/*!") || strings.HasPrefix(text, "/*M!")
}

func (s *scanner) comment(rest string) int {
	n := strings.Index(rest[2:], "*/")
	if n < 0 {
		Fail(s.line, "a comment is not closed")
	}
	return n + len("/**/")
}

func (s *scanner) measure(rest string, spaced bool) (Kind, int) {
	previous := s.statement.At(len(s.statement) - 1)
	continuesName := !spaced && (previous.Is(".") || previous.IsName() && rest[0] == '.')
	word := s.word(rest)
	switch {
	case isConditional(rest):
		return Conditional, s.comment(rest)
	case rest[0] == '`':
		return QuotedName, s.quoted(rest)
	case rest[0] == '\'' || rest[0] == '"':
		return String, s.quoted(rest)
	case rest[0] == '@':
		name := strings.TrimLeft(rest, "@")
		return Variable, len(rest) - len(name) + s.word(name)
	}
	if n := len(number.FindString(rest)); n > 0 && n >= word && !continuesName {
		return Number, n
	}
	if word > 0 {
		return Word, word
	}
	return Symbol, len(symbol.FindString(rest))
}

func (s *scanner) word(rest string) int {
	for i, r := range rest {
		switch {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Z, unicode.Pi, unicode.Pf, unicode.Cf):
			Fail(s.line, "%#U stands outside quotes; SQL takes only plain spaces and straight quotes", r)
		case r < utf8.RuneSelf && !IsWordByte(byte(r)):
			return i
		}
	}
	return len(rest)
}

// IsWordByte reports whether a byte can be part of an unquoted identifier.
func IsWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || c == '$' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

func (s *scanner) quoted(rest string) int {
	quote := rest[0]
	for i := 1; i < len(rest); i++ {
		switch {
		case rest[i] == '\\' && quote != '`', rest[i] == quote && i+1 < len(rest) && rest[i+1] == quote:
			i++
		case rest[i] == quote:
			return i + 1
		}
	}
	Fail(s.line, "the quote %c is not closed", quote)
	return 0
}
