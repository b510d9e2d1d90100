// Package star loads the sales data that the demo and the benchmark run on.
package star

import (
	"context"
	"database/sql"
	_ "embed"
	"fmt"
	"strings"

	"flexviews/internal/sqltext"
)

// The sizes of the dimensions, and the number of facts that ids come in blocks of.
const (
	Items     = 10_000
	Dates     = 1096
	Customers = 50_000
	Block     = 10_000
)

//go:embed star.sql
var tables string

// Load replaces a schema with the star schema, whose facts have the ids below rows, and makes it the session's default.
func Load(ctx context.Context, conn *sql.Conn, schema string, rows int) error {
	script := tables
	if _, err := conn.ExecContext(ctx, "DO MD5('')"); err != nil { // MySQL 9.6 has none, so its rows differ
		script = strings.ReplaceAll(script, "MD5(h.n * 10000 + l.n)", "SHA2(h.n * 10000 + l.n, 256)")
	}
	name := sqltext.Name(schema)
	statements := []string{"DROP DATABASE IF EXISTS " + name, "CREATE DATABASE " + name + " CHARACTER SET utf8mb4", "USE " + name}
	statements = append(statements, strings.Split(strings.TrimSuffix(script, ";\n"), ";\n")...)
	statements = append(statements, Insert("fact", 0, rows),
		"ALTER TABLE fact ADD KEY (item_id), ADD KEY (date_id)", "ANALYZE TABLE fact, dim_item, dim_date")
	for _, statement := range statements {
		if _, err := conn.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("loading the star schema: %w", err)
		}
	}
	return nil
}

// Insert returns the statement that adds count facts to a table, from the id first on.
func Insert(table string, first, count int) string {
	last := first + count - 1
	where := fmt.Sprintf("hi BETWEEN %d AND %d AND id BETWEEN %d AND %d", first/Block, last/Block, first, last)
	return "INSERT INTO " + sqltext.Name(table) + " SELECT id, item_id, date_id, customer_id, qty, amt, status FROM fact_row WHERE " + where
}
