package sqltext

import (
	"regexp"
	"strings"
)

const quotedPart = "`(?:[^`]|``)+`"

var (
	quotedName    = regexp.MustCompile(quotedPart)
	qualifiedName = regexp.MustCompile("^(" + quotedPart + "|[^.`]+)\\.(" + quotedPart + "|[^.`]+)$")
)

// SplitName reads schema.name, where either part may stand in backticks.
func SplitName(text string) (schema, name string, ok bool) {
	parts := qualifiedName.FindStringSubmatch(text)
	if parts == nil {
		return "", "", false
	}
	return unquoteName(parts[1]), unquoteName(parts[2]), true
}

// QuotedNames returns the names that stand in backticks in a list.
func QuotedNames(list string) (names []string) {
	for _, quoted := range quotedName.FindAllString(list, -1) {
		names = append(names, unquoteName(quoted))
	}
	return names
}

func unquoteName(text string) string {
	if text[0] != '`' {
		return text
	}
	return strings.ReplaceAll(text[1:len(text)-1], "``", "`")
}
