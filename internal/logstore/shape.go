package logstore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/ddl"
	"flexviews/internal/layout"
	"flexviews/internal/sqlrun"
	"flexviews/internal/sqltext"
)

// ownColumns come first in every log, in the order in which a Writer fills them.
var ownColumns = []string{"dml_type", "uow_id", "fv$server_id", "fv$gsn"}

// Shape gives a log the columns of a layout, and returns the list that an INSERT names. A column that changed its type
// loses its old values, so the gap that says so must be committed first. Shaping twice does no harm.
func (c Catalog) Shape(ctx context.Context, reader layout.Reader, log Log, source *layout.Layout) (string, error) {
	wanted, err := c.logColumns(ctx, source)
	if err != nil {
		return "", err
	}
	table := ddl.Name{Schema: reader.Scratch, Table: log.Name}
	present, err := reader.Read(ctx, table)
	if sqlrun.Missing(err) {
		if _, err = c.ExecContext(ctx, "CALL _restore_log("+sqltext.String(log.Name)+")"); err == nil {
			present, err = reader.Read(ctx, table)
		}
	}
	if err != nil {
		return "", err
	}
	// Apart, because a server may take one statement's DROP and ADD of a name for a change that keeps the values.
	for _, clauses := range differences(present, wanted) {
		if len(clauses) > 0 {
			if _, err := c.ExecContext(ctx, "ALTER TABLE "+table.Quoted()+" "+strings.Join(clauses, ", ")); err != nil {
				return "", err
			}
		}
	}
	names := slices.Clone(ownColumns)
	for _, column := range wanted.Columns {
		names = append(names, column.Name)
	}
	for i, name := range names {
		names[i] = sqltext.Name(name)
	}
	return strings.Join(names, ","), nil
}

func (c Catalog) logColumns(ctx context.Context, source *layout.Layout) (*layout.Layout, error) {
	wanted := &layout.Layout{Columns: slices.Clone(source.Columns)}
	calls, names := make([]string, len(wanted.Columns)), make([]any, len(wanted.Columns))
	for i := range wanted.Columns {
		column := &wanted.Columns[i]
		column.NotNull = false
		calls[i], names[i] = fmt.Sprintf("_log_column(%s)", sqltext.String(column.Name)), &column.Name
	}
	return wanted, c.QueryRowContext(ctx, "SELECT "+strings.Join(calls, ", ")).Scan(names...)
}

// differences returns the clauses that drop columns, then those that add some.
func differences(present, wanted *layout.Layout) [2][]string {
	var drop, add []string
	for _, column := range present.Columns {
		if i := wanted.Index(column.Name); !slices.Contains(ownColumns, column.Name) && (i < 0 || !column.SameType(wanted.Columns[i])) {
			drop = append(drop, "DROP COLUMN "+sqltext.Name(column.Name))
		}
	}
	for _, column := range wanted.Columns {
		if i := present.Index(column.Name); i < 0 || !column.SameType(present.Columns[i]) {
			add = append(add, "ADD COLUMN "+column.Definition())
		} else if present.Columns[i].NotNull {
			add = append(add, "MODIFY COLUMN "+column.Definition())
		}
	}
	return [2][]string{drop, add}
}
