package rowimage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mysql-org/go-mysql/mysql"

	"flexviews/internal/layout"
)

// ErrMismatch means that rows were written under another layout than the one given.
var ErrMismatch = errors.New("its rows in the binlog do not match its known columns")

// Table is a Format together with what only the table's definition tells.
type Table struct {
	Format
	columns []column
	rowEnd  int // in a system-versioned table, the field that tells current rows from history; else -1
}

type column struct {
	field
	unsigned bool
	utf8     bool // stores UTF-8 as it is
	ascii    bool // stores ASCII as it is
	width    int  // the server strips trailing zero bytes from a value that must be this long
}

// binlogKinds gives the binlog's type for each type of column that does not travel as a BLOB.
var binlogKinds = map[string]byte{
	"tinyint": mysql.MYSQL_TYPE_TINY, "smallint": mysql.MYSQL_TYPE_SHORT, "mediumint": mysql.MYSQL_TYPE_INT24,
	"int": mysql.MYSQL_TYPE_LONG, "bigint": mysql.MYSQL_TYPE_LONGLONG, "decimal": mysql.MYSQL_TYPE_NEWDECIMAL,
	"float": mysql.MYSQL_TYPE_FLOAT, "double": mysql.MYSQL_TYPE_DOUBLE, "bit": mysql.MYSQL_TYPE_BIT, "year": mysql.MYSQL_TYPE_YEAR,
	"date": mysql.MYSQL_TYPE_DATE, "time": mysql.MYSQL_TYPE_TIME2, "datetime": mysql.MYSQL_TYPE_DATETIME2, "timestamp": mysql.MYSQL_TYPE_TIMESTAMP2,
	"enum": mysql.MYSQL_TYPE_ENUM, "set": mysql.MYSQL_TYPE_SET, "char": mysql.MYSQL_TYPE_STRING, "binary": mysql.MYSQL_TYPE_STRING,
	"uuid": mysql.MYSQL_TYPE_STRING, "inet4": mysql.MYSQL_TYPE_STRING, "inet6": mysql.MYSQL_TYPE_STRING,
	"varchar": mysql.MYSQL_TYPE_VARCHAR, "varbinary": mysql.MYSQL_TYPE_VARCHAR,
}

var (
	blobKinds = []byte{mysql.MYSQL_TYPE_BLOB, mysql.MYSQL_TYPE_GEOMETRY, mysql.MYSQL_TYPE_JSON, mysql.MYSQL_TYPE_VECTOR, typeBlobCompressed}
	widths    = map[string]int{"uuid": 16, "inet6": 16, "inet4": 4}
)

// Bind checks a format against a table's layout, and joins the two.
func (f Format) Bind(l *layout.Layout, mariaDB bool) (*Table, error) {
	t := &Table{Format: f, rowEnd: l.Index(l.RowEnd)}
	hidden := len(l.Columns)
	if l.Versioned && t.rowEnd < 0 {
		t.rowEnd, hidden = hidden+1, hidden+2
	}
	if len(f) < hidden {
		return nil, fmt.Errorf("%w: they have %d, not %d", ErrMismatch, len(f), hidden)
	}
	for _, extra := range f[hidden:] { // MariaDB appends a hash for each long unique key
		if !mariaDB || extra.kind != mysql.MYSQL_TYPE_LONGLONG {
			return nil, fmt.Errorf("%w: they have %d, not %d", ErrMismatch, len(f), hidden)
		}
	}
	if t.rowEnd >= 0 && f[t.rowEnd].kind != mysql.MYSQL_TYPE_TIMESTAMP2 {
		return nil, errors.New("it is versioned by transaction id")
	}
	for i, c := range l.Columns {
		kind, known := binlogKinds[c.BaseType()]
		fits := kind == f[i].kind || kind == mysql.MYSQL_TYPE_VARCHAR && f[i].kind == typeVarcharCompressed
		if !fits && (known || !slices.Contains(blobKinds, f[i].kind)) {
			return nil, fmt.Errorf("%w: %s is not %s there", ErrMismatch, c.Name, c.BaseType())
		}
		charset, _, _ := strings.Cut(c.Collation, "_")
		t.columns = append(t.columns, column{
			field: f[i], unsigned: strings.Contains(c.Type, " unsigned"), width: widths[c.BaseType()],
			utf8: strings.HasPrefix(charset, "utf8") || c.Type == "json", ascii: charset == "latin1" || charset == "ascii",
		})
	}
	return t, nil
}

// Width returns the number of columns that an image must have.
func (t *Table) Width() int { return max(len(t.columns), t.rowEnd+1) }

// History reports whether an image is that of a past version of a row, which no ordinary query shows.
func (t *Table) History(fields [][]byte) bool {
	if t.rowEnd < 0 {
		return false
	}
	end := fields[t.rowEnd]
	return len(end) != 7 || bigEndian(end[:4])|1<<31 != 1<<32-1 || bigEndian(end[4:]) != 999999
}
