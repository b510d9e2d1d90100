package schemaname

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	wordCharacter = `[\w$\x{80}-\x{10FFFF}]`
	space         = `[\s\v\x{FEFF}]`
)

var (
	// The inside of /*! ... */ is code, so only its marks are passed over.
	skipped = regexp.MustCompile(`^(?:` + space + `+|(?:#|--[\t\r ])[^\n]*|--\n|/\*M?!\d*|/\*(?s:.*?)\*/)`)
	// These commands of the client take the rest of their line, which is not SQL.
	clientCommand = regexp.MustCompile(`^(?:(?i:delimiter)[ \t]+(\S+)|(?i:source|system|tee)[ \t]|\\[.!T])[^\n]*`)
	quoted        = regexp.MustCompile("^(?s:`(?:[^`]|``)*`" + `|'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.|"")*")`)
	word          = regexp.MustCompile(`^(?:@(?:` + wordCharacter + `|\.)*|\\u|` + wordCharacter + `+)`)
)

// token is a word, a quoted text or a symbol, with its place in the script.
type token struct {
	text   string
	offset int
}

// statement is the tokens between two semicolons or delimiters.
type statement []token

// is reports whether there is a token i and it is one of the upper-case texts.
func (s statement) is(i int, texts ...string) bool {
	return i >= 0 && i < len(s) && slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, s[i].text) })
}

// split reads a script as the mysql client and a server with the default sql_mode do.
func split(script string) ([]statement, error) {
	var statements []statement
	var current statement
	delimiter, inCode := ";", false
	var n int // the length of what was read last
	for offset := 0; offset < len(script); offset += n {
		rest := script[offset:]
		if inCode && strings.HasPrefix(rest, "*/") {
			inCode, n = false, 2
			continue
		}
		if n = len(skipped.FindString(rest)); n > 0 {
			inCode = inCode || strings.HasPrefix(rest, "/*!") || strings.HasPrefix(rest, "/*M!")
			continue
		}
		if len(current) == 0 {
			if command := clientCommand.FindStringSubmatch(rest); command != nil {
				if n = len(command[0]); command[1] != "" {
					delimiter = command[1]
				}
				continue
			}
		}
		if n = terminator(rest, delimiter); n > 0 {
			statements, current = append(statements, current), nil
			continue
		}
		if n = measure(rest, delimiter); n == 0 {
			return nil, fmt.Errorf("line %d: the %s that opens here is not closed", 1+strings.Count(script[:offset], "\n"), opener(rest))
		}
		current = append(current, token{rest[:n], offset})
		if len(current) == 2 && current.is(0, "USE", `\u`) { // the client needs no semicolon after it
			statements, current = append(statements, current), nil
		}
	}
	return append(statements, current), nil
}

func terminator(rest, delimiter string) int {
	for _, end := range []string{delimiter, ";", `\g`, `\G`} {
		if strings.HasPrefix(rest, end) {
			return len(end)
		}
	}
	return 0
}

// measure returns the length of the next token, or 0 if it has no end.
func measure(rest, delimiter string) int {
	if opener(rest) != "" {
		return len(quoted.FindString(rest))
	}
	text, _, _ := strings.Cut(word.FindString(rest), delimiter)
	return max(1, len(text))
}

func opener(rest string) string {
	for _, mark := range []string{"'", `"`, "`", "/*"} {
		if strings.HasPrefix(rest, mark) {
			return mark
		}
	}
	return ""
}
