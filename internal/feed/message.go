package feed

import (
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Message is one change, as JSON. A gap has no key.
type Message struct{ Key, Value []byte }

// position is a place in a log: all up to it has been read.
type position struct{ uow, gsn int64 }

// wholeUnit is the gsn of a position after all of its uow_id.
const wholeUnit = math.MaxInt64

func (p position) before(q position) bool { return p.uow < q.uow || p.uow == q.uow && p.gsn < q.gsn }

// change is one row, or one image in a log, with its columns in JSON.
type change struct {
	position
	sign       int64
	commitTime sql.NullString
	key, row   []byte
}

func (c change) message(snapshot bool) Message {
	value := strconv.AppendInt(append(make([]byte, 0, len(c.row)+110), `{"uow_id":`...), c.uow, 10)
	if snapshot {
		value = append(value, `,"snapshot":true`...)
	} else {
		value = strconv.AppendInt(append(value, `,"gsn":`...), c.gsn, 10)
		value = appendTime(append(value, `,"commit_time":`...), c.commitTime)
	}
	value = strconv.AppendInt(append(value, `,"dml_type":`...), c.sign, 10)
	return Message{c.key, append(append(append(value, `,"row":`...), c.row...), '}')}
}

func gapMessage(uow int64, reason string) Message {
	value := strconv.AppendInt([]byte(`{"uow_id":`), uow, 10)
	return Message{Value: append(appendString(append(value, `,"gap":`...), []byte(reason)), '}')}
}

func appendTime(out []byte, utc sql.NullString) []byte {
	if !utc.Valid {
		return append(out, "null"...)
	}
	return append(out, `"`+strings.Replace(utc.String, " ", "T", 1)+`Z"`...)
}

// column writes one column of a result as a member of a JSON object.
type column struct {
	name   string
	label  []byte // "name":
	encode func(out, value []byte) []byte
	cell   *sql.Null[sql.RawBytes]
}

// encoder turns rows into JSON. They must come by the binary protocol: the text protocol rounds a FLOAT.
type encoder struct {
	targets  []any
	row, key []column
}

// newEncoder scans the first columns of a result into lead. name gives the others' names, or nothing to leave one out.
// If the key's columns are not all there, the whole row is the key.
func newEncoder(rows *sql.Rows, key []string, name func(string) string, lead ...any) (*encoder, error) {
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	e := &encoder{targets: lead}
	for _, t := range types[len(lead):] {
		c := column{name: name(t.Name()), encode: encodingOf(t.DatabaseTypeName()), cell: new(sql.Null[sql.RawBytes])}
		c.label = append(appendString(nil, []byte(c.name)), ':')
		if e.targets = append(e.targets, c.cell); c.name != "" {
			e.row = append(e.row, c)
		}
	}
	for _, part := range key {
		if i := slices.IndexFunc(e.row, func(c column) bool { return strings.EqualFold(c.name, part) }); i >= 0 {
			e.key = append(e.key, e.row[i])
		}
	}
	if len(e.key) < len(key) {
		e.key = nil
	}
	return e, nil
}

func (e *encoder) scan(rows *sql.Rows) (key, row []byte, err error) {
	if err := rows.Scan(e.targets...); err != nil {
		return nil, nil, err
	}
	if row = object(e.row); e.key == nil {
		return row, row, nil
	}
	return object(e.key), row, nil
}

func object(columns []column) []byte {
	out := append(make([]byte, 0, 24*len(columns)), '{')
	for i, c := range columns {
		if i > 0 {
			out = append(out, ',')
		}
		if out = append(out, c.label...); c.cell.Valid {
			out = c.encode(out, c.cell.V)
		} else {
			out = append(out, "null"...)
		}
	}
	return append(out, '}')
}

func encodingOf(sqlType string) func(out, value []byte) []byte {
	switch strings.TrimPrefix(sqlType, "UNSIGNED ") {
	case "TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT", "YEAR", "FLOAT", "DOUBLE":
		return func(out, value []byte) []byte { return append(out, value...) }
	case "BIT":
		return func(out, value []byte) []byte { return new(big.Int).SetBytes(value).Append(out, 10) }
	case "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB", "GEOMETRY", "VECTOR":
		return func(out, value []byte) []byte {
			return append(base64.StdEncoding.AppendEncode(append(out, '"'), value), '"')
		}
	}
	return appendString
}

func appendString(out, value []byte) []byte {
	quoted, _ := json.Marshal(string(value)) // cannot fail on a string
	return append(out, quoted...)
}
