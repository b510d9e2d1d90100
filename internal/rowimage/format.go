// Package rowimage turns the row images of binlog events into SQL text that stores the very same values.
package rowimage

import (
	"errors"
	"fmt"

	"github.com/go-mysql-org/go-mysql/mysql"
)

// MariaDB's types for COMPRESSED columns.
const (
	typeBlobCompressed    = 140
	typeVarcharCompressed = 141
)

var errShort = errors.New("a row image is cut short")

// Format says how the images of one table are laid out. It comes from a table map, and so knows no names or signs.
type Format []field

type field struct {
	kind   byte
	size   int // of the value, if prefix is 0
	prefix int // bytes that hold the value's length
	digits int // a DECIMAL's precision
	scale  int // decimal places, also of seconds
}

// ParseFormat reads the Data of a table map.
func ParseFormat(data []byte) (Format, error) {
	in := cursor{rest: data}
	kinds := in.take(in.packed())
	meta := cursor{rest: in.take(in.packed())}
	format := make(Format, len(kinds))
	for i, kind := range kinds {
		f, err := parseField(kind, &meta)
		if err != nil {
			return nil, fmt.Errorf("column %d %w", i+1, err)
		}
		format[i] = f
	}
	if in.short || meta.short {
		return nil, errShort
	}
	return format, nil
}

var fixedSizes = map[byte]int{
	mysql.MYSQL_TYPE_TINY: 1, mysql.MYSQL_TYPE_SHORT: 2, mysql.MYSQL_TYPE_INT24: 3, mysql.MYSQL_TYPE_LONG: 4, mysql.MYSQL_TYPE_LONGLONG: 8,
	mysql.MYSQL_TYPE_YEAR: 1, mysql.MYSQL_TYPE_DATE: 3,
	mysql.MYSQL_TYPE_TIME2: 3, mysql.MYSQL_TYPE_TIMESTAMP2: 4, mysql.MYSQL_TYPE_DATETIME2: 5,
}

func parseField(kind byte, meta *cursor) (field, error) {
	f := field{kind: kind, size: fixedSizes[kind]}
	switch kind {
	case mysql.MYSQL_TYPE_FLOAT, mysql.MYSQL_TYPE_DOUBLE:
		f.size = meta.number(1)
	case mysql.MYSQL_TYPE_TIME2, mysql.MYSQL_TYPE_TIMESTAMP2, mysql.MYSQL_TYPE_DATETIME2:
		f.scale = meta.number(1)
		f.size += (f.scale + 1) / 2
	case mysql.MYSQL_TYPE_NEWDECIMAL:
		f.digits, f.scale = meta.number(1), meta.number(1)
		f.size = decimalSize(f.digits-f.scale) + decimalSize(f.scale)
	case mysql.MYSQL_TYPE_BIT:
		f.size = min(meta.number(1), 1) + meta.number(1)
	case mysql.MYSQL_TYPE_BLOB, mysql.MYSQL_TYPE_GEOMETRY, mysql.MYSQL_TYPE_JSON, mysql.MYSQL_TYPE_VECTOR, typeBlobCompressed:
		f.prefix = meta.number(1)
	case mysql.MYSQL_TYPE_VARCHAR, typeVarcharCompressed:
		f.prefix = prefixFor(meta.number(2))
	case mysql.MYSQL_TYPE_STRING:
		real, length := meta.number(1), meta.number(1)
		if real == int(mysql.MYSQL_TYPE_ENUM) || real == int(mysql.MYSQL_TYPE_SET) {
			f.kind, f.size = byte(real), length
		} else { // two bits of the real type hold the top of the length, inverted
			f.prefix = prefixFor(length | (real&0x30^0x30)<<4)
		}
	case mysql.MYSQL_TYPE_TIME, mysql.MYSQL_TYPE_TIMESTAMP, mysql.MYSQL_TYPE_DATETIME:
		return f, errors.New("has the temporal format of before MySQL 5.6; ALTER TABLE ... FORCE converts it")
	default:
		if f.size == 0 {
			return f, fmt.Errorf("has the unknown binlog type %d", kind)
		}
	}
	return f, nil
}

func prefixFor(maxLength int) int {
	if maxLength > 255 {
		return 2
	}
	return 1
}

// cursor reads bytes in order. Past the end it gives nothing and remembers that.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) number(size int) int { return int(littleEndian(c.take(size))) }

func (c *cursor) packed() int {
	switch first := c.number(1); first {
	case 0xfc:
		return c.number(2)
	case 0xfd:
		return c.number(3)
	case 0xfe:
		return c.number(8)
	default:
		return first
	}
}

func littleEndian(b []byte) (n uint64) {
	for i, digit := range b {
		n |= uint64(digit) << (8 * i)
	}
	return n
}

func bigEndian(b []byte) (n uint64) {
	for _, digit := range b {
		n = n<<8 | uint64(digit)
	}
	return n
}

func signed(b []byte) int64 {
	unused := 64 - 8*len(b)
	return int64(littleEndian(b)) << unused >> unused
}
