package ddl

import (
	"slices"
	"strings"
)

// Dialect holds what decides how a statement is read.
type Dialect struct {
	Schema    string // the default database
	SQLMode   uint64 // as the binlog records it
	MariaDB   bool
	FoldNames bool // lower_case_table_names is not 0
}

// Bits of SQLMode.
const (
	modeANSIQuotes         = 1 << 2
	modeNoBackslashEscapes = 1 << 20
)

type tokenKind uint8

const (
	word       tokenKind = iota + 1 // a keyword, a bare name or a number
	quotedName                      // value has no quotes
	literal
	group // all between two parentheses, which is its value
	mark
)

type token struct {
	kind   tokenKind
	value  string
	text   string
	spaced bool // white space or a comment comes before it
}

// tokens is the unread part of a statement. Parentheses do not nest in it, so reading it takes no recursion.
type tokens []token

// scan splits text into at most limit tokens. A versioned comment counts as code: the server blanks those that it skipped.
func (d Dialect) scan(text string, limit int) tokens {
	var list tokens
	depth, opened, end := 0, 0, 0
	for at := d.skipBlanks(text, 0); at < len(text) && len(list) < limit; at = d.skipBlanks(text, at) {
		t, start := d.scanOne(text[at:]), at
		at += len(t.text)
		switch {
		case t.text == "(":
			if depth++; depth == 1 {
				opened = start
			}
			continue
		case t.text == ")" && depth == 1:
			t, start, depth = token{kind: group, value: text[opened+1 : start], text: text[opened:at]}, opened, 0
		case t.text == ")" && depth > 1:
			depth--
		}
		if depth == 0 && t.text != ";" {
			t.spaced, end = start > end, at
			list = append(list, t)
		}
	}
	return list
}

func (d Dialect) scanAll(text string) tokens { return d.scan(text, len(text)) }

func (d Dialect) skipBlanks(text string, at int) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case rest[0] <= ' ':
			at++
		case strings.HasPrefix(rest, "/*!"), d.MariaDB && strings.HasPrefix(rest, "/*M!"):
			at = len(text) - len(strings.TrimLeft(rest[strings.IndexByte(rest, '!')+1:], "0123456789"))
		case strings.HasPrefix(rest, "*/"):
			at += 2
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			at = len(text) - len(after)
		case rest[0] == '#', strings.HasPrefix(rest, "--") && (len(rest) == 2 || rest[2] <= ' '):
			_, after, _ := strings.Cut(rest, "\n")
			at = len(text) - len(after)
		default:
			return at
		}
	}
	return at
}

func (d Dialect) scanOne(text string) token {
	quote := text[0]
	if quote != '`' && quote != '"' && quote != '\'' {
		end := 0
		for end < len(text) && inWord(text[end]) {
			end++
		}
		if end == 0 {
			return token{kind: mark, text: text[:1]}
		}
		return token{kind: word, value: text[:end], text: text[:end]}
	}
	kind := literal
	if quote == '`' || quote == '"' && d.SQLMode&modeANSIQuotes != 0 {
		kind = quotedName
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && kind == literal && d.SQLMode&modeNoBackslashEscapes == 0:
			i++
		case text[i] == quote && i+1 < len(text) && text[i+1] == quote:
			i++
		case text[i] == quote:
			return token{kind: kind, value: strings.ReplaceAll(text[1:i], text[:1]+text[:1], text[:1]), text: text[:i+1]}
		}
	}
	return token{kind: literal, text: text}
}

func inWord(b byte) bool {
	return b >= 0x80 || b == '_' || b == '$' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// at reports whether the next tokens are these keywords. An entry may offer several, as in "A|B".
func (ts tokens) at(keywords ...string) bool {
	for i, choices := range keywords {
		if i >= len(ts) || ts[i].kind != word && ts[i].kind != mark || !slices.Contains(strings.Split(choices, "|"), strings.ToUpper(ts[i].text)) {
			return false
		}
	}
	return true
}

// accept reads the keywords if they come next.
func (ts *tokens) accept(keywords ...string) bool {
	found := ts.at(keywords...)
	if found {
		*ts = (*ts)[len(keywords):]
	}
	return found
}

// seek reads up to and including the keywords, if they come at all.
func (ts *tokens) seek(keywords ...string) bool {
	for rest := *ts; len(rest) > 0; rest = rest[1:] {
		if rest.accept(keywords...) {
			*ts = rest
			return true
		}
	}
	return false
}

func (ts tokens) has(keywords ...string) bool { return ts.seek(keywords...) }

func (ts tokens) atGroup() bool { return len(ts) > 0 && ts[0].kind == group }

// next reads one token; past the end, an empty one.
func (ts *tokens) next() (t token) {
	if len(*ts) > 0 {
		t, *ts = (*ts)[0], (*ts)[1:]
	}
	return t
}

// list splits at commas.
func (ts tokens) list() (items []tokens) {
	for len(ts) > 0 {
		end := slices.IndexFunc(ts, func(t token) bool { return t.text == "," })
		if end < 0 {
			return append(items, ts)
		}
		items, ts = append(items, ts[:end]), ts[end+1:]
	}
	return items
}

// String gives the tokens back as SQL, without comments between them.
func (ts tokens) String() string {
	var text strings.Builder
	for _, t := range ts {
		if t.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
