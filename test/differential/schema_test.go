package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// dice is the source of every random choice.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) of(choices ...string) string { return pick(d, choices) }

func pick[T any](d dice, choices []T) T { return choices[d.IntN(len(choices))] }

// kind is a family of values that can be compared and combined.
type kind int

const (
	integer kind = iota
	decimal
	double // only multiples of 1/4, whose sums are exact in any order
	date
	exactText  // in a binary collation
	foldedText // in a collation that ignores case, accents and trailing spaces
	someText   // foldedText that a group has spelt as any one of its rows did
	result     // fit only to be a column of the view
)

// literals are few, so that joins match and groups have several rows.
var literals = map[kind][]string{
	integer:    {"0", "1", "2", "3", "4", "-1"},
	decimal:    {"0.00", "1.00", "2.50", "-0.75", "3.33"},
	double:     {"0.25e0", "1e0", "-2.5e0", "1024e0"},
	date:       {"DATE '2024-02-29'", "DATE '2024-03-01'", "DATE '2025-03-01'"},
	exactText:  {"'a'", "'A'", "'b'", "'á'", "''", `'c''\\'`},
	foldedText: {"'a'", "'A'", "'b'", "'á'", "''", "'B '"},
	someText:   {"'a'", "'b'"},
}

// fold gives all spellings of a foldedText one form.
var fold = strings.NewReplacer("A", "a", "á", "a", "Á", "a", "B", "b", " ", "").Replace

// value is a column or an expression.
type value struct {
	sql  string
	kind kind
}

// table is a stored table, or a view, CTE or derived table whose columns are named in sql.
type table struct {
	sql     string
	columns []value
	rows    int  // about how many
	keyed   bool // id is unique
}

const tableRows = 12

// newTable returns a table and its CREATE TABLE. All tables share their columns' names, so that names can shadow others.
func newTable(d dice, name string) (table, string) {
	text, collation := foldedText, d.of("utf8mb4_general_ci", "utf8mb4_general_ci", "latin1_swedish_ci")
	if d.oneIn(3) {
		text, collation = exactText, "utf8mb4_bin"
	}
	key := d.of("", ", PRIMARY KEY (id)", ", PRIMARY KEY (id)", ", PRIMARY KEY (id)", ", UNIQUE (id)")
	t := table{sql: name, rows: tableRows, keyed: key != "", columns: []value{
		{"id", integer}, {"a", integer}, {"b", integer}, {"m", decimal}, {"f", double}, {"d", date}, {"s", text},
	}}
	return t, fmt.Sprintf("CREATE TABLE %s (id INT NOT NULL, a %s, b INT, m DECIMAL(6,2), f %s, d %s, s %s COLLATE %s%s%s)",
		name, d.of("INT", "BIGINT", "TINYINT"), d.of("DOUBLE", "DOUBLE", "FLOAT"), d.of("DATE", "DATE", "DATETIME(1)", "TIMESTAMP NULL"),
		d.of("VARCHAR(8)", "VARCHAR(8)", "CHAR(4)", "TEXT"), collation, key, d.of("", ", KEY (a)", ", KEY (b, a)"))
}

func (d dice) cell(column value) string {
	switch {
	case column.sql == "id":
		return fmt.Sprint(d.IntN(tableRows + 2))
	case d.oneIn(6):
		return "NULL"
	}
	return pick(d, literals[column.kind])
}

func (d dice) rowsOf(t table, n int) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = "(" + list(t.columns, d.cell) + ")"
	}
	return strings.Join(rows, ", ")
}

// change returns a statement that writes to a table. Deletes take a share of the rows, which keeps its size level.
func (d dice) change(t table) string {
	column, chosen := pick(d, t.columns), pick(d, t.columns[:3])
	where := " WHERE " + chosen.sql + " <=> " + d.cell(chosen)
	switch n := d.IntN(100); {
	case n < 30:
		return d.of("INSERT IGNORE", "REPLACE") + " INTO " + t.sql + " VALUES " + d.rowsOf(t, 1+d.IntN(2))
	case n < 35:
		return "INSERT IGNORE INTO " + t.sql + " SELECT * FROM " + t.sql + where + " LIMIT 2"
	case n < 70:
		return "UPDATE IGNORE " + t.sql + " SET " + column.sql + " = " + d.cell(column) + where + d.of("", " LIMIT 1")
	case n < 75:
		return "UPDATE " + t.sql + " SET a = b, b = " + d.cell(t.columns[2]) + ", s = " + d.of("UPPER(s)", "LOWER(s)", "s") + where
	case n < 99:
		return "DELETE FROM " + t.sql + where + d.of("", "", " LIMIT 1")
	}
	return "DELETE FROM " + t.sql
}

func list[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func sqlOf(v value) string { return v.sql }

func ofKind(values []value, kinds ...kind) []value {
	return slices.DeleteFunc(slices.Clone(values), func(v value) bool { return !slices.Contains(kinds, v.kind) })
}
