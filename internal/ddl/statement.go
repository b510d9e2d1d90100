// Package ddl tells what a statement in the binlog may have done to tables. It relies on the server having accepted the
// statement, and reports as Unknown whatever it cannot show to be something else.
package ddl

import (
	"strings"

	"flexviews/internal/sqltext"
)

// Name is a table's name.
type Name struct{ Schema, Table string }

func (n Name) String() string { return n.Schema + "." + n.Table }

// Quoted returns the name for use in SQL.
func (n Name) Quoted() string { return sqltext.Name(n.Schema, n.Table) }

// Kind classifies statements.
type Kind uint8

// The kinds of statement.
const (
	Unknown      Kind = iota // may have changed rows of any table
	Unreadable               // may have changed rows and columns of any table
	Harmless                 // changed no rows and no columns
	Rewrite                  // changed rows of Tables, and nothing else
	Replace                  // created or dropped Tables
	CreateIfNew              // created Tables unless they existed
	Rename                   // Tables holds pairs of old and new names, in order
	Alter                    // applied Clauses to Tables[0]
	DropDatabase             // dropped every table in Tables[0].Schema
)

// Statement is what Parse finds.
type Statement struct {
	Kind    Kind
	Verb    string // such as TRUNCATE, for messages
	Tables  []Name
	Clauses []Clause
}

const (
	objects      = "TABLE|TABLES|VIEW|DATABASE|SCHEMA|INDEX|SEQUENCE|" + otherObjects
	otherObjects = "PROCEDURE|FUNCTION|TRIGGER|EVENT|PACKAGE|LIBRARY|USER|ROLE|SERVER|TABLESPACE|LOGFILE|INSTANCE|REFERENCE|RESOURCE"
)

// Name returns a table's name as the server stores it.
func (d Dialect) Name(schema, table string) Name {
	if d.FoldNames {
		return Name{strings.ToLower(schema), strings.ToLower(table)}
	}
	return Name{schema, table}
}

// ChangesRows reports, from its first words alone, whether a statement is an ordinary data change.
func (d Dialect) ChangesRows(text string) bool {
	head := d.scan(text, 2)
	return head.at("INSERT|UPDATE|DELETE|REPLACE|LOAD|SELECT|WITH|DO|CALL") && !head.at("DELETE", "HISTORY")
}

// Parse classifies a statement, which must be in UTF-8.
func (d Dialect) Parse(text string) Statement {
	ts := d.scanAll(text)
	if ts.accept("SET", "STATEMENT") {
		if ts.has("SQL_MODE") { // the text was read under another mode than the one logged with it
			return Statement{Kind: Unreadable}
		}
		ts.seek("FOR")
	}
	switch {
	case len(ts) == 0, ts.at("GRANT|REVOKE|FLUSH|OPTIMIZE|INSTALL|UNINSTALL"), ts.at("SET", "PASSWORD|DEFAULT"), ts.at("RENAME", "USER"),
		ts.at("DELETE", "HISTORY", "FROM"), ts.at("ANALYZE") && !ts.has("UPDATE|DELETE|INSERT|REPLACE|SELECT"), ts.at("ANALYZE", "TABLE|TABLES"):
		return Statement{Kind: Harmless}
	case ts.accept("TRUNCATE"):
		ts.accept("TABLE")
		return Statement{Kind: Rewrite, Verb: "TRUNCATE", Tables: d.names(ts)}
	case ts.accept("REPAIR"):
		ts.seek("TABLE|TABLES|VIEW")
		return Statement{Kind: Rewrite, Verb: "REPAIR", Tables: d.names(ts)}
	case ts.accept("RENAME", "TABLE|TABLES"):
		ts.accept("IF", "EXISTS")
		s := Statement{Kind: Rename, Verb: "RENAME"}
		for _, pair := range ts.list() {
			from := d.name(&pair)
			pair.seek("TO")
			s.Tables = append(s.Tables, from, d.name(&pair))
		}
		return s
	case ts.at("CREATE|ALTER|DROP"):
		return d.parseDefinition(ts)
	}
	return Statement{}
}

func (d Dialect) parseDefinition(ts tokens) Statement {
	verb := strings.ToUpper(ts.next().value)
	var modifiers tokens
	for len(ts) > 0 && !ts.at(objects) {
		if ts.accept("DEFINER", "=") || ts.accept("@") {
			ts.next()
		} else {
			modifiers = append(modifiers, ts.next())
		}
	}
	object := tokens{ts.next()}
	s := Statement{Verb: verb + " " + strings.ToUpper(object[0].value)}
	ifNew := ts.accept("IF", "NOT", "EXISTS")
	ts.accept("IF", "EXISTS")
	switch {
	case verb == "CREATE" && object.at("TABLE") && d.selects(ts): // logged as a statement, with whatever its functions wrote
		if modifiers.has("REPLACE") && !modifiers.has("TEMPORARY") {
			s.Kind = Unreadable
		}
	case modifiers.has("TEMPORARY"), object.at(otherObjects):
		s.Kind = Harmless
	case object.at("DATABASE|SCHEMA"):
		if s.Kind = Harmless; verb == "DROP" || modifiers.has("REPLACE") {
			s.Kind, s.Tables = DropDatabase, []Name{d.Name(ts.next().value, "")}
		}
	case object.at("INDEX"):
		index := Index{Name: ts.next().value, Unique: modifiers.has("UNIQUE")}
		ts.seek("ON")
		s.Kind, s.Tables, s.Clauses = Alter, []Name{d.name(&ts)}, []Clause{{DropsIndex: index.Name}}
		if index.Columns = d.columnList(&ts); verb == "CREATE" {
			s.Clauses = append(s.Clauses, Clause{AddsIndexes: []Index{index}})
			if !modifiers.has("REPLACE") {
				s.Clauses = s.Clauses[1:]
			}
		}
	case object.at("TABLE") && verb == "ALTER":
		s.Kind, s.Tables = Alter, []Name{d.name(&ts)}
		s.Clauses = d.parseAlter(s.Tables[0], ts)
		if modifiers.has("IGNORE") {
			s.Clauses = append(s.Clauses, Clause{Opaque: "IGNORE"})
		}
	case verb == "DROP" && object.at(objects):
		s.Kind, s.Tables = Replace, d.names(ts)
	case object.at(objects):
		if s.Kind, s.Tables = Replace, []Name{d.name(&ts)}; ifNew {
			s.Kind = CreateIfNew
		}
	}
	return s
}

// selects reports whether the rest of a CREATE TABLE has a query.
func (d Dialect) selects(ts tokens) bool {
	for _, t := range ts {
		if t.kind == group && d.scan(strings.TrimLeft(t.value, "( \t\r\n"), 1).at("SELECT|WITH") {
			return true
		}
	}
	return ts.has("SELECT")
}

func (d Dialect) name(ts *tokens) Name {
	ts.accept(".")
	first := ts.next().value
	if ts.accept(".") {
		return d.Name(first, ts.next().value)
	}
	return d.Name(d.Schema, first)
}

func (d Dialect) names(ts tokens) (names []Name) {
	for _, item := range ts.list() {
		names = append(names, d.name(&item))
	}
	return names
}
