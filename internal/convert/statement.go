package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/convert/lex"
	"flexviews/internal/sqltext"
)

// optionNames are what set_option takes.
var optionNames = []string{
	"target_lag", "pause_on_start", "memory_weight", "mv_preferred_exec_node", "apply_interval", "into", "retention", "feed",
}

// definition is a CREATE MATERIALIZED VIEW statement.
type definition struct {
	line     int
	view     name
	ifExists string // as publish takes it
	refresh  string // as draft takes it
	columns  []string
	options  []option
	query    lex.Tokens
}

// option is a setting, with its value as an SQL literal.
type option struct{ name, value string }

// reader reads the statements' own keywords, which no SQL parser knows.
type reader struct {
	tokens lex.Tokens
	at     int
}

func (r *reader) peek() lex.Token { return r.tokens.At(r.at) }

// accept reads the given words if all of them come next.
func (r *reader) accept(words ...string) bool {
	for i, word := range words {
		if !r.tokens.At(r.at + i).Is(word) {
			return false
		}
	}
	r.at += len(words)
	return true
}

func (r *reader) expect(words ...string) {
	if !r.accept(words...) {
		r.fail(strings.Join(words, " "))
	}
}

func (r *reader) end() {
	if r.peek().Kind != lex.End {
		r.fail("a semicolon")
	}
}

func (r *reader) fail(expected string) {
	found := "the end of the statement"
	if rest := r.tokens[r.at:]; len(rest) > 0 {
		found = fmt.Sprintf("%.40q", strings.TrimSpace(rest[:min(len(rest), 4)].String()))
	}
	lex.Fail(r.peek().Line, "expected %s, found %s", expected, found)
}

func (r *reader) identifier(what string) string {
	t := r.peek()
	if !t.IsName() || t.Is("AS") || t.Value() == "" {
		r.fail(what)
	}
	r.at++
	return t.Value()
}

func (r *reader) name(database string) name {
	line, first := r.peek().Line, r.identifier("a name")
	if r.accept(".") {
		return name{first, r.identifier("a name")}
	}
	if database == "" {
		lex.Fail(line, "no database is given for %s; write db.%[1]s, or USE db first, or pass --database", first)
	}
	return name{database, first}
}

// definition reads what follows CREATE.
func (r *reader) definition(database string) definition {
	d := definition{line: r.tokens[0].Line, ifExists: "FAIL"}
	if r.accept("OR", "REPLACE") {
		d.ifExists = "REPLACE"
	}
	r.expect("MATERIALIZED", "VIEW")
	if r.accept("IF", "NOT", "EXISTS") {
		if d.ifExists == "REPLACE" {
			lex.Fail(d.line, "OR REPLACE and IF NOT EXISTS contradict each other")
		}
		d.ifExists = "KEEP"
	}
	d.view = r.name(database)
	if r.accept("(") {
		for more := true; more; more = r.accept(",") {
			d.columns = append(d.columns, r.identifier("a column's name"))
		}
		r.expect(")")
	}
	database = cmp.Or(database, d.view.schema)
	for !r.accept("AS") {
		r.clause(&d, database)
	}
	d.refresh = cmp.Or(d.refresh, "INCREMENTAL")
	r.query(&d, database)
	return d
}

func (r *reader) clause(d *definition, database string) {
	switch line := r.peek().Line; {
	case d.refresh == "" && r.accept("REFRESH"):
		if !r.peek().Is("INCREMENTAL", "COMPLETE") {
			r.fail("INCREMENTAL or COMPLETE")
		}
		d.refresh = strings.ToUpper(r.identifier(""))
	case r.accept("INTO"):
		target := r.name(database)
		d.set("into", sqltext.String(sqltext.Name(target.schema, target.table)), line)
	case r.accept("SETTINGS"):
		r.settings(d, database)
	default:
		r.fail("REFRESH, INTO, SETTINGS or AS")
	}
}

// query reads the SELECT, and the SETTINGS that may follow it.
func (r *reader) query(d *definition, database string) {
	if !r.peek().Is("SELECT", "WITH", "(", "TABLE", "VALUES") {
		r.fail("a SELECT")
	}
	start := r.at
	for ; r.peek().Kind != lex.End; r.at++ {
		t, before, after := r.peek(), r.tokens.At(r.at-1), r.tokens.At(r.at+1)
		if t.Is("MATERIALIZED") && after.Is("VIEW") && before.Is("CREATE", "REPLACE", "REFRESH", "DROP") {
			lex.Fail(t.Line, "a semicolon is missing before this statement")
		}
		if t.Is("(") {
			r.at = r.tokens.Closing(r.at)
		} else if t.Is("SETTINGS") && after.IsName() && r.tokens.At(r.at+2).Is("=") {
			break
		}
	}
	if d.query = r.tokens[start:r.at]; r.accept("SETTINGS") {
		r.settings(d, database)
	}
	r.end()
}

func (r *reader) settings(d *definition, database string) {
	for more := true; more; more = r.accept(",") {
		line, setting := r.peek().Line, strings.ToLower(r.identifier("a setting's name"))
		if !slices.Contains(optionNames, setting) {
			lex.Fail(line, "unknown setting %s; the settings are %s", setting, strings.Join(optionNames, ", "))
		}
		r.expect("=")
		var value string
		switch t := r.peek(); {
		case t.Is("NULL"):
			value = "NULL"
		case t.Is("TRUE"):
			value = "'1'"
		case t.Is("FALSE"):
			value = "'0'"
		case setting == "into" && t.IsName():
			target := r.name(database)
			value = sqltext.String(sqltext.Name(target.schema, target.table))
			r.at--
		case t.Kind == lex.Number || t.Kind == lex.String || t.IsName():
			value = sqltext.String(t.Value())
		default:
			r.fail("a value for " + setting)
		}
		r.at++
		d.set(setting, value, line)
	}
}

func (d *definition) set(setting, value string, line int) {
	if slices.ContainsFunc(d.options, func(o option) bool { return o.name == setting }) {
		lex.Fail(line, "%s is set twice", setting)
	}
	d.options = append(d.options, option{setting, value})
}
