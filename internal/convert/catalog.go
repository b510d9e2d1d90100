package convert

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"flexviews/internal/convert/rel"
	"flexviews/internal/sqltext"
)

var (
	exactNumbers = []string{"tinyint", "smallint", "mediumint", "int", "bigint", "decimal"}
	collated     = []string{"char", "varchar", "tinytext", "text", "mediumtext", "longtext"}
	plainValues  = []string{"date", "datetime", "time", "binary", "varbinary", "uuid"}
)

// describe asks the server for a table's columns and keys.
func describe(ctx context.Context, db *sql.DB, table name) (layout rel.Layout, err error) {
	// information_schema gives no error for a table that is missing or out of reach.
	if _, err := db.ExecContext(ctx, "SELECT 1 FROM "+sqltext.Name(table.schema, table.table)+" LIMIT 0"); err != nil {
		return layout, err
	}
	err = eachRow(ctx, db, table, `
		SELECT column_name, data_type, COALESCE(collation_name, ''), extra FROM information_schema.columns
		WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,
		func(row [4]string) {
			layout.Fields = append(layout.Fields, field(row[0], row[1], row[2], row[3]))
		})
	if err != nil {
		return layout, err
	}
	keys, unfit := map[string][]string{}, map[string]bool{}
	err = eachRow(ctx, db, table, `
		SELECT index_name, COALESCE(column_name, ''), nullable, COALESCE(sub_part, '') FROM information_schema.statistics
		WHERE table_schema = ? AND table_name = ? AND non_unique = 0`,
		func(row [4]string) {
			keys[row[0]] = append(keys[row[0]], row[1])
			unfit[row[0]] = unfit[row[0]] || row[1] == "" || row[2] == "YES" || row[3] != ""
		})
	for index, columns := range keys {
		if !unfit[index] {
			layout.Keys = append(layout.Keys, columns)
		}
	}
	return layout, err
}

func field(column, dataType, collation, extra string) rel.Field {
	f := rel.Field{Name: column, Invisible: strings.Contains(extra, "INVISIBLE")}
	switch {
	case slices.Contains(exactNumbers, dataType):
		f.Domain = "number"
	case slices.Contains(plainValues, dataType):
		f.Domain = dataType
	case slices.Contains(collated, dataType):
		f.Domain, f.Collated = collation, true
	default:
		f.Collated = true
	}
	return f
}

func eachRow(ctx context.Context, db *sql.DB, table name, query string, use func(row [4]string)) error {
	rows, err := db.QueryContext(ctx, query, table.schema, table.table)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row [4]string
		if err := rows.Scan(&row[0], &row[1], &row[2], &row[3]); err != nil {
			return err
		}
		use(row)
	}
	return rows.Err()
}
