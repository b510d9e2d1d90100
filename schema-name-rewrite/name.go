// Package schemaname owns the name of an install's schema: checking it, quoting it and retargeting scripts to it.
package schemaname

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"flexviews/internal/sqltext"
)

// Default is the schema of the committed install.sql.
const Default Name = "flexviews"

const maxLength = 64

var serverSchemas = []string{"mysql", "information_schema", "performance_schema", "sys"}

// Name is a schema name that Parse has accepted.
type Name string

// Parse accepts a name that both servers allow for a schema of one's own.
func Parse(name string) (Name, error) {
	var cause string
	switch {
	case name == "":
		cause = "it is empty"
	case !utf8.ValidString(name):
		cause = "it is not UTF-8"
	case utf8.RuneCountInString(name) > maxLength:
		cause = fmt.Sprintf("it is longer than %d characters", maxLength)
	case strings.TrimRight(name, " \t\n\v\f\r") != name:
		cause = "it ends in white space"
	case strings.ContainsFunc(name, func(r rune) bool { return r == 0 || r > 0xFFFF }):
		cause = "an identifier cannot hold NUL or a character beyond U+FFFF"
	case strings.HasPrefix(name, "#mysql50#"):
		cause = "the prefix #mysql50# is reserved"
	case slices.Contains(serverSchemas, strings.ToLower(name)):
		cause = "that schema is the server's own"
	default:
		return Name(name), nil
	}
	return "", fmt.Errorf("illegal schema name %q: %s", name, cause)
}

// Quoted returns the name as an SQL identifier.
func (n Name) Quoted() string { return sqltext.Name(string(n)) }

// String, Set and Type let a Name be the value of a flag.
func (n Name) String() string { return string(n) }

// Set replaces the name with one that Parse accepts.
func (n *Name) Set(name string) error {
	parsed, err := Parse(name)
	if err == nil {
		*n = parsed
	}
	return err
}

// Type names the value in a flag's help.
func (Name) Type() string { return "name" }
