// Package convert turns a script of CREATE, REFRESH and DROP MATERIALIZED VIEW statements into calls of the stored
// procedures. A query goes from tokens (lex) to a relational form (bind, rel) to a stack of views (lower).
package convert

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
	schemaname "flexviews/schema-name-rewrite"
)

// The limits on input, in bytes.
const (
	MaxScript    = 16 << 20
	MaxStatement = 1 << 20
)

// Options say what a script leaves unsaid.
type Options struct {
	Schema   schemaname.Name // the install's
	Database string          // for unqualified names, until a USE
	Server   *sql.DB         // if set, it is asked for the columns of tables; nothing is changed there
}

type converter struct {
	Options
	script   string
	describe func(name) (rel.Layout, error)
	layouts  map[name]rel.Layout // of tables asked about, and of the views that the script defines
	out      strings.Builder
}

// name is a table's or view's full name.
type name struct{ schema, table string }

// Script converts a whole script. An error in the script names its line.
func Script(ctx context.Context, input []byte, options Options) (calls string, err error) {
	defer lex.Catch(&err)
	if input, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), input); err != nil {
		return "", err
	}
	// The mysql client, too, reads CRLF as LF everywhere.
	c := &converter{Options: options, script: strings.ReplaceAll(string(input), "\r\n", "\n"), layouts: map[name]rel.Layout{}}
	if options.Server != nil {
		c.describe = func(n name) (rel.Layout, error) { return describe(ctx, options.Server, n) }
	}
	checkText(c.script)
	for tokens := range lex.Statements(c.script) {
		if len(tokens.Source(c.script)) > MaxStatement {
			lex.Fail(tokens[0].Line, "the statement is longer than the limit of %d bytes", MaxStatement)
		}
		c.statement(&reader{tokens: tokens})
	}
	if c.out.Len() == 0 {
		return "", errors.New("the script has no CREATE, REFRESH or DROP MATERIALIZED VIEW statement")
	}
	return "SET NAMES utf8mb4;\n" + c.out.String(), nil
}

func checkText(script string) {
	number := 0
	for line := range strings.Lines(script) {
		switch number++; {
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			lex.Fail(number, "the text is not UTF-8; save the file as UTF-8")
		case number == 1 && len(line) == len(script) && strings.Contains(strings.TrimSpace(line), "\r"):
			lex.Fail(number, "lines end in CR alone, so a -- comment would never end; save the file with LF or CRLF")
		}
	}
}

func (c *converter) statement(r *reader) {
	switch {
	case r.accept("USE"):
		c.Database = r.identifier("a database's name")
		r.end()
	case r.accept("CREATE"):
		c.create(r.definition(c.Database))
	case r.accept("REFRESH", "MATERIALIZED", "VIEW"):
		view := r.name(c.Database)
		r.end()
		c.out.WriteString("\n")
		c.call("refresh", c.routine("require_id", quote(view.schema, view.table)...), "'AUTO'", "NULL")
	case r.accept("DROP", "MATERIALIZED", "VIEW"):
		c.drop(r)
	default:
		r.fail("CREATE, REFRESH or DROP MATERIALIZED VIEW, or USE")
	}
}

func (c *converter) drop(r *reader) {
	ifExists := r.accept("IF", "EXISTS")
	c.out.WriteString("\n")
	for more := true; more; more = r.accept(",") {
		view := r.name(c.Database)
		delete(c.layouts, view)
		if ifExists {
			c.call("drop_if_exists", quote(view.schema, view.table)...)
		} else {
			c.call("drop", c.routine("require_id", quote(view.schema, view.table)...))
		}
	}
	r.end()
}

// layout returns what is known of a table.
func (c *converter) layout(schema, table string, line int) rel.Layout {
	n := name{schema, table}
	layout, known := c.layouts[n]
	if !known && c.describe != nil {
		var err error
		if layout, err = c.describe(n); err != nil {
			lex.Fail(line, "table %s.%s: %v", schema, table, err)
		}
		c.layouts[n] = layout
	}
	return layout
}
