package convert

import (
	"slices"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
	"flexviews/internal/sqltext"
)

// completeQuery returns the definition of a COMPLETE view: the query as typed, which no parser has to accept.
// set_definition looks for unqualified tables in the view's schema, so those of another database get its name.
func completeQuery(script string, d definition, database string) string {
	text := d.query.Source(script)
	if database != d.view.schema {
		for _, t := range slices.Backward(unqualifiedTables(d.query, nil, false)) {
			at := t.Offset - d.query[0].Offset
			text = text[:at] + sqltext.Name(database) + "." + text[at:]
		}
	}
	if d.columns != nil {
		text = "WITH fv$named (" + rel.NameList(d.columns) + ") AS (" + text + ") SELECT * FROM fv$named"
	}
	return text
}

// unqualifiedTables finds the tables among the tokens inside one pair of parentheses, which may hold a join.
func unqualifiedTables(tokens lex.Tokens, ctes []string, isJoin bool) (tables lex.Tokens) {
	inFrom, isQuery, inWith, recursive := isJoin, false, false, false
	defining := ""
	for i := 0; i < len(tokens); i++ {
		t, before, after := tokens[i], tokens.At(i-1), tokens.At(i+1)
		expected := before.Is("TABLE") || inFrom && (i == 0 || before.Is("FROM", "JOIN", "STRAIGHT_JOIN", ","))
		switch {
		case t.Is("("):
			end := tokens.Closing(i)
			tables = append(tables, unqualifiedTables(tokens[i+1:end], ctes, expected)...)
			if i = end; inWith && before.Is("AS") {
				ctes = append(slices.Clip(ctes), defining)
			}
		case before.Is("."):
		case t.Is("WITH") && i == 0:
			inFrom, inWith, recursive = false, true, after.Is("RECURSIVE")
		case t.Is("SELECT"):
			inFrom, isQuery, inWith = false, true, false
		case inWith && t.IsName() && before.Is("WITH", "RECURSIVE", ","):
			if defining = t.Value(); recursive {
				ctes = append(slices.Clip(ctes), defining)
			}
		case t.Is("FROM"): // also in EXTRACT(... FROM ...), and in FOR SYSTEM_TIME FROM ... TO
			inFrom = isQuery
			if before.Is("SYSTEM_TIME") {
				i++
			}
		case t.Is("WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "UNION", "EXCEPT", "INTERSECT", "VALUES") && !before.Is("FOR"):
			inFrom = false
		case expected && t.IsName() && !t.Is("DUAL", "TABLE") && !after.Is(".", "(") && !slices.Contains(ctes, t.Value()):
			tables = append(tables, t)
		}
	}
	return tables
}
