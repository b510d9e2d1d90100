package render

import (
	"fmt"
	"regexp"
	"strings"

	"flexviews/internal/sqltext"
)

var (
	holePattern = regexp.MustCompile(`\$\{([^{}]+)\}`)
	lineBreak   = regexp.MustCompile(`\s*\n\s*`)
)

// fillHoles turns a statement with ${holes} into the SQL expression that builds it at run time. A hole holds any SQL
// expression, and a NULL in one makes the whole statement NULL.
func fillHoles(statement string) (string, error) {
	statement = lineBreak.ReplaceAllString(strings.Trim(statement, "\n"), " ")
	var pieces []string
	for rest := statement; rest != ""; {
		literal, hole := rest, ""
		if at := holePattern.FindStringSubmatchIndex(rest); at != nil {
			literal, hole, rest = rest[:at[0]], rest[at[2]:at[3]], rest[at[1]:]
		} else {
			rest = ""
		}
		if strings.Contains(literal, "${") {
			return "", fmt.Errorf("unclosed hole in %q", statement)
		}
		if literal != "" {
			pieces = append(pieces, sqltext.String(literal))
		}
		if hole != "" {
			pieces = append(pieces, hole)
		}
	}
	return "CONCAT(" + strings.Join(pieces, ", ") + ")", nil
}
