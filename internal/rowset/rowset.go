// Package rowset reads query results as text, and compares them as multisets.
package rowset

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// The order of summing changes the last digits of a DOUBLE, so such a value need only be this close.
const relativeError, absoluteError = 1e-6, 1e-9

var sumsDoubles = regexp.MustCompile(`(?i)\b(SUM|AVG|STD|STDDEV\w*|VARIANCE|VAR_\w+)\s*\(`)

// Querier is a pool, a connection or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Row holds the server's text for each column.
type Row []sql.NullString

// String tells NULL from 'NULL', and differs for any two rows that differ.
func (r Row) String() string {
	text := []byte{'('}
	for i, cell := range r {
		if i > 0 {
			text = append(text, ", "...)
		}
		if cell.Valid {
			text = strconv.AppendQuote(text, cell.String)
		} else {
			text = append(text, "NULL"...)
		}
	}
	return string(append(text, ')'))
}

// Texts returns the cells, with the word NULL for a NULL.
func (r Row) Texts() []string {
	texts := make([]string, len(r))
	for i, cell := range r {
		if texts[i] = cell.String; !cell.Valid {
			texts[i] = "NULL"
		}
	}
	return texts
}

// Set is a query's result.
type Set struct {
	Columns []string
	Rows    []Row
	doubles []bool // for each column, whether it is a DOUBLE
	summed  bool   // whether those may be sums
}

// ResultOf marks the rows as a query's result, for a set that was read from a copy of that.
func (s Set) ResultOf(query string) Set {
	s.summed = sumsDoubles.MatchString(query)
	return s
}

// Read runs a query, or a CALL, and returns its first result set.
func Read(ctx context.Context, db Querier, query string, args ...any) (Set, error) {
	set := Set{}.ResultOf(query)
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return set, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return set, err
	}
	for _, column := range types {
		set.Columns = append(set.Columns, column.Name())
		set.doubles = append(set.doubles, column.DatabaseTypeName() == "DOUBLE")
	}
	targets := make([]any, len(types))
	for rows.Next() {
		row := make(Row, len(types))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return set, err
		}
		set.Rows = append(set.Rows, row)
	}
	if err := rows.Err(); err != nil {
		return set, err
	}
	return set, rows.Close()
}

// Compare returns an error that shows how SELECT * of a table differs from a query, in its rows or its columns' names.
// The table is written as in SQL.
func Compare(ctx context.Context, db Querier, table, query string) error {
	want, err := Read(ctx, db, query)
	if err != nil {
		return fmt.Errorf("running the query: %w", err)
	}
	got, err := Read(ctx, db, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	if !slices.Equal(got.Columns, want.Columns) {
		return fmt.Errorf("%s has the columns %q, but its query has %q", table, got.Columns, want.Columns)
	}
	if err := Diff(got, want); err != nil {
		return fmt.Errorf("%s differs from its query: %w", table, err)
	}
	return nil
}

// Diff returns an error that shows how two results differ as multisets of rows.
func Diff(got, want Set) error {
	balance := map[string]int{}
	for _, row := range want.Rows {
		balance[row.String()]++
	}
	var missing, extra []Row
	for _, row := range got.Rows {
		if key := row.String(); balance[key] > 0 {
			balance[key]--
		} else {
			extra = append(extra, row)
		}
	}
	for _, row := range want.Rows {
		if key := row.String(); balance[key] > 0 {
			balance[key]--
			if i := want.indexOfClose(extra, row); i >= 0 {
				extra = slices.Delete(extra, i, i+1)
			} else {
				missing = append(missing, row)
			}
		}
	}
	if len(missing)+len(extra) == 0 {
		return nil
	}
	const shown = 5
	return fmt.Errorf("of %d rows, %d are missing %.600s and %d are extra %.600s", len(want.Rows),
		len(missing), fmt.Sprint(missing[:min(shown, len(missing))]), len(extra), fmt.Sprint(extra[:min(shown, len(extra))]))
}

func (s Set) indexOfClose(candidates []Row, want Row) int {
	if !s.summed || !slices.Contains(s.doubles, true) {
		return -1
	}
	return slices.IndexFunc(candidates, func(got Row) bool {
		if len(got) != len(want) {
			return false
		}
		for i := range want {
			if got[i] != want[i] && (!s.doubles[i] || !closeNumbers(got[i].String, want[i].String)) {
				return false
			}
		}
		return true
	})
}

func closeNumbers(got, want string) bool {
	x, errX := strconv.ParseFloat(got, 64)
	y, errY := strconv.ParseFloat(want, 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= absoluteError+relativeError*math.Abs(y)
}
