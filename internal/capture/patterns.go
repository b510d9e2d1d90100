package capture

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flexviews/internal/ddl"
)

var (
	serverSchemas = []string{"mysql", "sys", "information_schema", "performance_schema"}
	wildcards     = strings.NewReplacer(`\*`, `.*`, `\?`, `.`)
)

// Patterns returns the test for tables that match one of include, if there are any, and none of exclude. A pattern is
// SCHEMA.TABLE, in which * stands for any text and ? for one character.
func Patterns(include, exclude []string) (func(ddl.Name) bool, error) {
	in, err := compile(include)
	if err != nil {
		return nil, err
	}
	out, err := compile(exclude)
	return func(name ddl.Name) bool {
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(name.Schema + "\x00" + name.Table) }
		return !slices.Contains(serverSchemas, name.Schema) && (len(in) == 0 || slices.ContainsFunc(in, matches)) && !slices.ContainsFunc(out, matches)
	}, err
}

func compile(patterns []string) (compiled []*regexp.Regexp, err error) {
	for _, pattern := range patterns {
		schema, table, _ := strings.Cut(strings.TrimSpace(pattern), ".")
		expression, err := regexp.Compile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(schema+"\x00"+table)) + "$")
		if schema == "" || table == "" || err != nil {
			return nil, fmt.Errorf("the pattern %q is not SCHEMA.TABLE, such as shop.* or *.order_?", pattern)
		}
		compiled = append(compiled, expression)
	}
	return compiled, nil
}
