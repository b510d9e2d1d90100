package schemaname

import (
	"errors"
	"strings"
)

// MaxScriptSize is the size in bytes of the largest script that fvgen rewrite takes.
const MaxScriptSize = 64 << 20

// Rewrite returns a script written for the default schema with each mention of that schema changed to target. All else,
// strings and comments too, stays byte for byte.
func Rewrite(script string, target Name) (string, error) {
	if strings.HasPrefix(script, "\xff\xfe") || strings.HasPrefix(script, "\xfe\xff") || strings.Index(script, "\x00") == 1 {
		return "", errors.New("the script is in UTF-16, which the mysql client cannot read; save it as UTF-8")
	}
	if strings.Contains(strings.TrimSpace(script), "\r") && !strings.Contains(script, "\n") {
		return "", errors.New("the script's lines end in CR alone, which does not end a comment; save it with LF or CRLF")
	}
	statements, err := split(script)
	if err != nil {
		return "", err
	}
	var result strings.Builder
	copied := 0
	for _, s := range statements {
		for _, t := range s.mentions() {
			result.WriteString(script[copied:t.offset] + target.Quoted())
			copied = t.offset + len(t.text)
		}
	}
	return result.String() + script[copied:], nil
}

// mentions returns the tokens that name the default schema. Where the statement also has a table or an alias of that
// name, flexviews.x outside the list of tables is that table's column.
func (s statement) mentions() []token {
	var sure, unlessShadowed []token
	amongTables, shadowed := false, false
	for i, t := range s {
		switch {
		case s.is(i-1, ".", "@"):
			shadowed = shadowed || amongTables && s.isDefault(i) && !s.is(i+1, ".")
		case s.is(i, "FROM", "JOIN", "UPDATE", "INTO", "TABLE", "CALL"):
			amongTables = true
		case s.is(i, "SELECT", "ON", "USING", "WHERE", "SET", "GROUP", "HAVING", "ORDER", "VALUES"):
			amongTables = false
		case !s.isDefault(i):
		case !s.is(i+1, "."):
			if s.takesSchema(i) {
				sure = append(sure, t)
				unlessShadowed = append(unlessShadowed, t)
			} else {
				shadowed = shadowed || amongTables
			}
		case amongTables || s.is(i+3, "(", "."):
			sure = append(sure, t)
			fallthrough
		default:
			unlessShadowed = append(unlessShadowed, t)
		}
	}
	if shadowed {
		return sure
	}
	return unlessShadowed
}

// isDefault takes any letter case, as servers on macOS and Windows do. Double quotes before a dot can only be ANSI_QUOTES.
func (s statement) isDefault(i int) bool {
	const name = string(Default)
	return s.is(i, name, "`"+name+"`") || s.is(i, `"`+name+`"`) && s.is(i+1, ".")
}

// takesSchema reports whether a lone name at i is a schema's, as in USE, DROP DATABASE IF EXISTS and SHOW TABLES FROM.
func (s statement) takesSchema(i int) bool {
	if s.is(0, "SHOW") && s.is(i-1, "FROM", "IN") {
		return s.is(i-2, "TABLES", "STATUS", "TRIGGERS", "EVENTS") || s.is(i-3, "FROM", "IN")
	}
	for s.is(i-1, "IF", "NOT", "EXISTS") {
		i--
	}
	return s.is(i-1, "USE", `\u`, "DATABASE", "SCHEMA")
}
