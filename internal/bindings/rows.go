package bindings

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"flexviews/internal/rowset"
	"flexviews/internal/sqltext"
	schemaname "flexviews/schema-name-rewrite"
)

// Table is the table of a view or of a change log.
type Table struct {
	Subject      string // the view, or what is logged, as schema.name
	IsLog        bool
	Schema, Name string
	Columns      []Column
}

// Column is a visible column of a Table.
type Column struct {
	Name, Type         string
	Unsigned, Nullable bool
}

// tablesQuery takes the install's schema as an identifier and as a string. Helper views, which live there, are left out.
const tablesQuery = `
SELECT CONCAT(mview_schema, '.', mview_name), FALSE, mview_schema, mview_name FROM %[1]s.mview WHERE enabled AND mview_schema <> %[2]s
UNION ALL
SELECT CONCAT(mview_schema, '.', mview_name), TRUE, %[2]s, log_name FROM %[1]s.mview WHERE enabled AND mview_schema <> %[2]s AND log_name IS NOT NULL
UNION ALL
SELECT CONCAT(table_schema, '.', table_name), TRUE, %[2]s, mvlog_name FROM %[1]s.mvlogs
ORDER BY 1, 2`

const columnsQuery = `
SELECT column_name, data_type, column_type LIKE '%unsigned%', is_nullable = 'YES' FROM information_schema.columns
WHERE table_schema = ? AND table_name = ? AND extra NOT LIKE '%INVISIBLE%' ORDER BY ordinal_position`

// ReadTables describes an install's enabled views and change logs.
func ReadTables(ctx context.Context, db *sql.DB, schema schemaname.Name) ([]Table, error) {
	listed, err := rowset.Read(ctx, db, fmt.Sprintf(tablesQuery, schema.Quoted(), "?"), schema, schema, schema, schema)
	if err != nil {
		return nil, fmt.Errorf("reading the install in %s: %w", schema.Quoted(), err)
	}
	var tables []Table
	for _, row := range listed.Rows {
		table := Table{Subject: row[0].String, IsLog: row[1].String == "1", Schema: row[2].String, Name: row[3].String}
		columns, err := rowset.Read(ctx, db, columnsQuery, table.Schema, table.Name)
		if err != nil {
			return nil, err
		}
		if len(columns.Rows) == 0 {
			return nil, fmt.Errorf("%s is missing, or this account may not read it", sqltext.Name(table.Schema, table.Name))
		}
		for _, c := range columns.Rows {
			table.Columns = append(table.Columns, Column{c[0].String, c[1].String, c[2].String == "1", c[3].String == "1"})
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// rowStruct returns a table's struct, the SELECT that reads it, and the method that lets Scan fill it.
func rowStruct(typeNames names, table Table) jen.Code {
	suffix, what := "Row", "a row of the view"
	if table.IsLog {
		suffix, what = "Change", "a row of the change log of"
	}
	name := typeNames.claim(exported(table.Subject) + suffix)
	fieldNames := names{"Fields": true}
	var fields, addresses []jen.Code
	var selected []string
	for _, column := range table.Columns {
		field, typ := fieldNames.claim(exported(column.Name)), goType(column.Type, column.Unsigned)
		if column.Nullable {
			typ = nullable(typ)
		}
		fields = append(fields, jen.Id(field).Add(typ).Tag(map[string]string{"db": column.Name}))
		addresses = append(addresses, jen.Op("&").Id("r").Dot(field))
		selected = append(selected, sqltext.Name(column.Name))
	}
	query := typeNames.claim(name + "Query")
	return comment(fmt.Sprintf("%s is %s %q.", name, what, table.Subject)).
		Type().Id(name).Struct(fields...).Line().Line().
		Add(comment(query + " selects the columns of " + name + ". A WHERE or ORDER BY may be appended.")).
		Const().Id(query).Op("=").Lit("SELECT " + strings.Join(selected, ", ") + " FROM " + sqltext.Name(table.Schema, table.Name)).Line().Line().
		Add(comment("Fields returns the arguments of Scan for a row of " + query + ".")).
		Func().Params(jen.Id("r").Op("*").Id(name)).Id("Fields").Params().Index().Any().
		Block(jen.Return(jen.Index().Any().Values(addresses...)))
}
