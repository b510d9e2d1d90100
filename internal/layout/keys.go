package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/ddl"
)

// AlterIndexes moves the indexes past an ALTER, and returns the names of the primary and unique keys that came, went,
// or had a column change.
func (l *Layout) AlterIndexes(clauses []ddl.Clause, changes []Change) (keys []string) {
	note := func(index ddl.Index) {
		if index.Unique && !slices.Contains(keys, index.Name) {
			keys = append(keys, index.Name)
		}
	}
	var kept []ddl.Index
	for _, index := range l.Indexes {
		if slices.ContainsFunc(changes, func(c Change) bool { return Overlap(index.Columns, []string{c.Column}) }) {
			note(index)
		}
		index.Columns = Renamed(index.Columns, clauses)
		if i := slices.IndexFunc(clauses, func(c ddl.Clause) bool { return strings.EqualFold(c.DropsIndex, index.Name) }); i >= 0 {
			if note(index); clauses[i].RenamesIndexTo == "" {
				continue
			}
			index.Name = clauses[i].RenamesIndexTo
			note(index)
		}
		kept = append(kept, index)
	}
	l.Indexes = kept
	for _, clause := range clauses {
		for _, index := range clause.AddsIndexes {
			for _, index.Name = range l.namesFor(index) {
				note(index)
				l.Indexes = append(l.Indexes, index)
			}
		}
	}
	return keys
}

// namesFor returns the names that a new index may have got. The server takes that of its first column, with the first
// number that is free.
func (l *Layout) namesFor(index ddl.Index) (names []string) {
	if index.Name != "" || len(index.Columns) == 0 {
		return []string{index.Name}
	}
	stem := cmp.Or(index.Columns[0], "functional_index")
	if i := l.Index(stem); i >= 0 {
		stem = l.Columns[i].Name
	}
	for name := stem; ; name = fmt.Sprintf("%.61s_%d", stem, len(names)+1) {
		names = append(names, name)
		if !strings.EqualFold(name, ddl.Primary) && !slices.ContainsFunc(l.Indexes, func(i ddl.Index) bool { return strings.EqualFold(i.Name, name) }) {
			return names
		}
	}
}

func (l *Layout) alterForeignKeys(clauses []ddl.Clause) error {
	keys := slices.Clone(l.ForeignKeys)
	for _, clause := range clauses {
		if clause.DropsForeign == "" {
			continue
		}
		named := func(key ddl.ForeignKey) bool { return strings.EqualFold(key.Name, clause.DropsForeign) }
		nameless := func(key ddl.ForeignKey) bool { return key.Name == "" && key.Acts() }
		if !slices.ContainsFunc(keys, named) && slices.ContainsFunc(keys, nameless) {
			return fmt.Errorf("%w: it drops a foreign key that the server named", ErrUnknown)
		}
		keys = slices.DeleteFunc(keys, named)
	}
	for i := range keys {
		keys[i].Columns = Renamed(keys[i].Columns, clauses)
	}
	for _, clause := range clauses {
		if clause.AddsForeignKey != nil {
			keys = append(keys, *clause.AddsForeignKey)
		}
	}
	l.ForeignKeys = keys
	return nil
}

// Renamed returns the names that columns have after an ALTER.
func Renamed(columns []string, clauses []ddl.Clause) []string {
	renamed := slices.Clone(columns)
	for i, name := range columns {
		for _, clause := range clauses {
			if name != "" && strings.EqualFold(clause.From, name) && clause.To != "" {
				renamed[i] = clause.To
			}
		}
	}
	return renamed
}

// Overlap reports whether two lists share a column.
func Overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(x string) bool {
		return slices.ContainsFunc(b, func(y string) bool { return strings.EqualFold(x, y) })
	})
}
