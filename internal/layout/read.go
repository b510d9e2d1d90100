package layout

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"flexviews/internal/ddl"
	"flexviews/internal/sqlrun"
	"flexviews/internal/sqltext"
)

// Reader asks one server about its tables.
type Reader struct {
	Conn    *sql.Conn
	Dialect ddl.Dialect
	Scratch string // a schema for temporary tables; without one, Replay fails and a label beyond U+FFFF reads as ?
}

// Read returns a table's present layout. That of a view has no Engine.
func (r Reader) Read(ctx context.Context, table ddl.Name) (*Layout, error) {
	created, err := sqlrun.Records(ctx, r.Conn, "SHOW CREATE TABLE "+table.Quoted())
	if err != nil {
		return nil, err
	}
	definition := r.Dialect.ParseDefinition(table, created[0]["Create Table"])
	l := &Layout{
		Engine: definition.Engine, Defaults: definition.Defaults, ForeignKeys: definition.ForeignKeys, Indexes: definition.Indexes,
		Versioned: definition.Versioned, RowEnd: definition.RowEnd,
	}
	columns, err := sqlrun.Records(ctx, r.Conn, "SHOW FULL COLUMNS FROM "+table.Quoted())
	if err != nil {
		return nil, err
	}
	for _, shown := range columns {
		c := Column{
			Name: shown["Field"], Type: shown["Type"], Collation: shown["Collation"], NotNull: shown["Null"] == "NO",
			Generated: strings.Contains(shown["Extra"], " GENERATED"), AutoIncrement: strings.Contains(shown["Extra"], "auto_increment"),
		}
		switch traits := definition.Columns[c.Name]; {
		case traits.SRID != "":
			c.Type += " SRID " + traits.SRID
		case traits.JSON && c.Type == "longtext" && c.Collation == "utf8mb4_bin":
			c.Type, c.Collation = "json", ""
		case (c.BaseType() == "enum" || c.BaseType() == "set") && strings.Contains(c.Type, "?") && r.Scratch != "":
			if c.Type, err = r.exactLabels(ctx, table, c); err != nil {
				return nil, err
			}
		}
		l.Columns = append(l.Columns, c)
	}
	return l, nil
}

// exactLabels spells the type of an ENUM or SET from its values, since SHOW prints ? for a character beyond U+FFFF.
func (r Reader) exactLabels(ctx context.Context, table ddl.Name, c Column) (string, error) {
	values := make([]string, ddl.Members(c.Type))
	for i := range values {
		number := uint64(i + 1)
		if c.BaseType() == "set" {
			number = 1 << i
		}
		values[i] = fmt.Sprintf("(%d,%d)", i, number)
	}
	scratch := sqltext.Name(r.Scratch, "fv$labels")
	if _, err := r.Conn.ExecContext(ctx, fmt.Sprintf(`DROP TEMPORARY TABLE IF EXISTS %[1]s;
		CREATE TEMPORARY TABLE %[1]s (n INT NOT NULL DEFAULT 0 PRIMARY KEY) SELECT %[2]s AS label FROM %[3]s LIMIT 0;
		INSERT INTO %[1]s (n, label) VALUES %[4]s`, scratch, sqltext.Name(c.Name), table.Quoted(), strings.Join(values, ","))); err != nil {
		return "", err
	}
	labels, err := sqlrun.Records(ctx, r.Conn, "SELECT label FROM "+scratch+" ORDER BY n")
	for i, record := range labels {
		values[i] = sqltext.String(record["label"])
	}
	return c.BaseType() + "(" + strings.Join(values, ",") + ")", err
}
