package rel

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"flexviews/internal/convert/lex"
	"flexviews/internal/sqltext"
)

// The servers' limits on the characters in a name and the columns in a table.
const (
	MaxName    = 64
	MaxColumns = 1017
)

// CheckWidth fails if a list of columns, keys or aggregates is longer than a table could be wide.
func CheckWidth(columns, line int) {
	if columns > MaxColumns {
		lex.Fail(line, "a SELECT has more columns, keys or aggregates than the limit of %d", MaxColumns)
	}
}

// Table is one use of a stored table, or of a block. Neither kind of block names a column from outside it.
type Table struct {
	Alias        string
	Schema, Name string
	Layout       Layout // of a stored table
	View         *Block // a block that is read through its outputs
	Nested       *Block // joins in parentheses, whose tables the reader names directly
}

// Layout is what is known of a stored table. It is empty if no server was asked.
type Layout struct {
	Fields []Field
	Keys   [][]string // unique keys of whole NOT NULL columns
}

// Field is a stored table's column.
type Field struct {
	Name      string
	Domain    string // columns of one domain compare with each other just as each groups; empty if unknown
	Collated  bool   // equal values can be spelt differently
	Invisible bool
}

// Column returns a reference to a column of the table.
func (t *Table) Column(name string, line int) *Expr {
	return &Expr{Kind: Column, Line: line, Name: name, Owners: []*Table{t}, Text: []string{sqltext.Name(name)}}
}

// Outputs returns what table.* stands for: the columns that are known, or a Star.
func (t *Table) Outputs(line int) (outputs []Output) {
	for _, f := range t.Layout.Fields {
		if !f.Invisible {
			outputs = append(outputs, Output{f.Name, t.Column(f.Name, line)})
		}
	}
	if t.View != nil && !slices.ContainsFunc(t.View.Outputs, Output.IsStar) {
		outputs = Map(t.View.Outputs, func(o Output) Output { return Output{o.Name, t.Column(o.Name, line)} })
	}
	if outputs == nil {
		return []Output{{Expr: &Expr{Kind: Star, Line: line, Owners: []*Table{t}}}}
	}
	return outputs
}

// Lookup reports whether the table is known to have a column, and whether it may have it.
func (t *Table) Lookup(name string) (known, possible bool) {
	if t.View != nil {
		known = Find(t.View.Outputs, name) != nil
		return known, known || slices.ContainsFunc(t.View.Outputs, Output.IsStar)
	}
	known = slices.ContainsFunc(t.Layout.Fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
	return known, known || t.Layout.Fields == nil
}

// Field returns what is known of the stored column that an expression merely names.
func (e *Expr) Field() Field {
	if e = e.Bare(); e.Kind == Column && len(e.Owners) == 1 {
		t := e.Owners[0]
		if t.View != nil && !t.View.IsUnion() {
			if source := Find(t.View.Outputs, e.Name); source != nil {
				return source.Field()
			}
		}
		for _, f := range t.Layout.Fields {
			if strings.EqualFold(f.Name, e.Name) {
				return f
			}
		}
	}
	return Field{Collated: true}
}

// IsStar reports whether the output stands for unknown columns.
func (o Output) IsStar() bool { return o.Expr.Kind == Star }

// Find returns the first output of that name, or nil.
func Find(outputs []Output, name string) *Expr {
	for _, o := range outputs {
		if strings.EqualFold(o.Name, name) {
			return o.Expr
		}
	}
	return nil
}

// Names hands out names that differ even when case is ignored.
type Names map[string]bool

// Fresh returns a legal, unused name: the wanted one if it can.
func (n Names) Fresh(want string) string {
	if strings.HasPrefix(strings.ToLower(want), "fv$") { // kept for the procedures' own columns
		want = "_" + want
	}
	name := want
	for i := 2; n[strings.ToLower(name)] || utf8.RuneCountInString(name) > MaxName; i++ {
		name = fmt.Sprintf("%.58s$%d", want, i)
	}
	n[strings.ToLower(name)] = true
	return name
}

// NameList quotes names and puts commas between them.
func NameList(names []string) string {
	return strings.Join(Map(names, func(name string) string { return sqltext.Name(name) }), ", ")
}
