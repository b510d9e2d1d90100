// Package layout knows a table's columns, now and after an ALTER that the server may have gone far beyond.
package layout

import (
	"regexp"
	"slices"
	"strings"

	"flexviews/internal/ddl"
	"flexviews/internal/sqltext"
)

// Layout describes a table at one place in the binlog. It is stored as JSON.
type Layout struct {
	Columns     []Column
	Engine      string
	Defaults    string           // the table's character set and collation, as table options
	ForeignKeys []ddl.ForeignKey `json:",omitempty"`
	Indexes     []ddl.Index      `json:",omitempty"` // all that the table has, and perhaps more
	Versioned   bool             `json:",omitempty"`
	RowEnd      string           `json:",omitempty"`
}

// Column is one column, visible or not.
type Column struct {
	Name          string
	Type          string
	Collation     string `json:",omitempty"`
	NotNull       bool   `json:",omitempty"`
	Generated     bool   `json:",omitempty"`
	AutoIncrement bool   `json:",omitempty"`
}

// displayWidth matches what one server prints after a type and another does not.
var displayWidth = regexp.MustCompile(`^(\w*int|year)\(\d+\)( unsigned)?$`)

// Index returns the position of a column, or -1.
func (l *Layout) Index(name string) int {
	return slices.IndexFunc(l.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// BaseType returns the type's name alone, such as varchar.
func (c Column) BaseType() string {
	return c.Type[:strings.IndexAny(c.Type+" ", "( ")]
}

// SameType reports whether two columns store and compare values alike.
func (c Column) SameType(other Column) bool {
	return c.Collation == other.Collation &&
		displayWidth.ReplaceAllString(c.Type, "$1$2") == displayWidth.ReplaceAllString(other.Type, "$1$2")
}

// Definition returns the SQL that declares a plain column of this name, type and nullability.
func (c Column) Definition() string {
	definition := sqltext.Name(c.Name) + " " + c.Type
	if c.Collation != "" {
		definition += " COLLATE " + sqltext.Name(c.Collation)
	}
	if c.NotNull {
		return definition + " NOT NULL"
	}
	return definition + " NULL"
}
