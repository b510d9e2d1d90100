// Package sqlrun reads results whose columns differ from server to server, and sorts errors.
package sqlrun

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/go-sql-driver/mysql"
)

// Error numbers that callers act on.
const (
	NoSuchDatabase  = 1049
	NoSuchTable     = 1146
	LockWaitTimeout = 1205
)

// Querier is a connection or a pool.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Record is one row by column name. NULL reads as the empty string.
type Record map[string]string

// Records runs a query and returns all its rows.
func Records(ctx context.Context, db Querier, query string) ([]Record, error) {
	return Rows(ctx, db, query, func(rows *sql.Rows) (Record, error) {
		names, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		values, targets := make([]sql.NullString, len(names)), make([]any, len(names))
		for i := range values {
			targets[i] = &values[i]
		}
		err = rows.Scan(targets...)
		record := Record{}
		for i, name := range names {
			record[name] = values[i].String
		}
		return record, err
	})
}

// Rows runs a query and returns what scan makes of each row.
func Rows[T any](ctx context.Context, db Querier, query string, scan func(*sql.Rows) (T, error)) (all []T, err error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	all = []T{}
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// Value scans a row of one column.
func Value[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// Is reports whether the server answered with one of these error numbers.
func Is(err error, numbers ...uint16) bool {
	answer, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && slices.Contains(numbers, answer.Number)
}

// Missing reports whether a table or its schema does not exist.
func Missing(err error) bool { return Is(err, NoSuchTable, NoSuchDatabase) }

// Denied reports whether the account lacks a privilege, or cannot log in.
func Denied(err error) bool { return Is(err, 1044, 1045, 1142, 1143, 1227, 1370, 1698) }

// passing are the errors that say nothing about the statement: a full disk, a lack of memory, a lock, a deadlock,
// a kill, a shutdown, a read-only server, a failed commit or binlog write.
var passing = []uint16{
	3, 1021, 1026, 1030, 1114, 1037, 1038, 1041, 1197, 1205, 1206, 1213, 1317, 1927, 1053, 1077, 1290, 1836, 1792, 1180, 1534, 1598, 3024, 1969, 4031,
	1637, 1135, 3101, 3100, 1614, 4082, 4083, 4084,
}

// Refused reports whether the server turned down the statement itself, so that trying it again would not help.
func Refused(err error) bool {
	_, answered := errors.AsType[*mysql.MySQLError](err)
	return answered && !Is(err, passing...)
}
