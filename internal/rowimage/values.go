package rowimage

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-mysql-org/go-mysql/mysql"

	"flexviews/internal/sqltext"
)

// longValue is the length from which a value may be sent apart from its statement.
const longValue = 1024

// SQL is a statement being built. It is meant for a session in UTC that accepts every date.
type SQL struct {
	Text    []byte
	Long    [][]byte // values for the placeholders in Text
	Apart   bool     // put long values in Long, where they need no escaping and share no packet
	Lenient bool     // holds an ENUM's error value, which only INSERT IGNORE can store
	// NeedsParser is set unless every value is a number, NULL or a quoted string, and means the same as a field of
	// LOAD DATA in the binary character set.
	NeedsParser bool
}

// Append adds the values of one image to out, each after a comma.
func (t *Table) Append(out *SQL, fields [][]byte) error {
	for i := range t.columns {
		out.Text = append(out.Text, ',')
		if fields[i] == nil {
			out.add("NULL")
		} else if err := t.columns[i].append(out, fields[i]); err != nil {
			return fmt.Errorf("column %d: %w", i+1, err)
		}
	}
	return nil
}

func (c *column) append(out *SQL, value []byte) (err error) {
	switch c.kind {
	case mysql.MYSQL_TYPE_TINY, mysql.MYSQL_TYPE_SHORT, mysql.MYSQL_TYPE_INT24, mysql.MYSQL_TYPE_LONG, mysql.MYSQL_TYPE_LONGLONG:
		if c.unsigned {
			out.number(littleEndian(value))
		} else {
			out.Text = strconv.AppendInt(out.Text, signed(value), 10)
		}
	case mysql.MYSQL_TYPE_ENUM, mysql.MYSQL_TYPE_SET:
		out.NeedsParser = true
		out.Lenient = out.Lenient || c.kind == mysql.MYSQL_TYPE_ENUM && littleEndian(value) == 0
		out.number(littleEndian(value))
	case mysql.MYSQL_TYPE_BIT:
		out.NeedsParser = true
		out.number(bigEndian(value))
	case mysql.MYSQL_TYPE_YEAR:
		out.NeedsParser = out.NeedsParser || value[0] == 0
		out.number(littleEndian(value) + 1900*min(littleEndian(value), 1))
	case mysql.MYSQL_TYPE_FLOAT:
		out.double(float64(math.Float32frombits(uint32(littleEndian(value)))))
	case mysql.MYSQL_TYPE_DOUBLE:
		out.double(math.Float64frombits(littleEndian(value)))
	case mysql.MYSQL_TYPE_NEWDECIMAL:
		out.Text = appendDecimal(out.Text, value, c.digits, c.scale)
	case mysql.MYSQL_TYPE_DATE, mysql.MYSQL_TYPE_TIME2, mysql.MYSQL_TYPE_DATETIME2, mysql.MYSQL_TYPE_TIMESTAMP2:
		out.Text = append(appendTemporal(append(out.Text, '\''), c.kind, value), '\'')
	case mysql.MYSQL_TYPE_JSON:
		out.NeedsParser = true
		return appendDocument(out, value)
	case typeBlobCompressed, typeVarcharCompressed:
		value, err = inflate(value)
		out.Bytes("binary", value)
	default:
		if c.plain(value) && !out.Apart {
			out.Text = sqltext.AppendBytes(out.Text, "", value)
			return nil
		}
		if len(value) < c.width {
			value = append(value[:len(value):len(value)], make([]byte, c.width-len(value))...)
		}
		out.Bytes("binary", value)
	}
	return err
}

// plain reports whether a string needs no mark of its character set to arrive as it is.
func (c *column) plain(value []byte) bool {
	return c.utf8 && utf8.Valid(value) || c.ascii && !slices.ContainsFunc(value, func(b byte) bool { return b >= utf8.RuneSelf })
}

func (out *SQL) add(text string) { out.Text = append(out.Text, text...) }

func (out *SQL) number(n uint64) { out.Text = strconv.AppendUint(out.Text, n, 10) }

func (out *SQL) double(f float64) { out.Text = strconv.AppendFloat(out.Text, f, 'e', -1, 64) }

// Bytes adds a string that is in the given character set. A binary one takes that of the column that it is stored in.
func (out *SQL) Bytes(charset string, value []byte) {
	out.NeedsParser = true
	if out.Apart && len(value) >= longValue {
		out.Long = append(out.Long, value)
		out.add("CONVERT(? USING " + charset + ")")
		return
	}
	out.Text = sqltext.AppendBytes(out.Text, "_"+charset, value)
}

// inflate unpacks the value of a COMPRESSED column.
func inflate(value []byte) ([]byte, error) {
	const noWrapper, lengthSize = 8, 7
	if len(value) == 0 || value[0] == 0 {
		return value[min(len(value), 1):], nil
	}
	packed := bytes.NewReader(value[min(len(value), 1+int(value[0]&lengthSize)):])
	if value[0]&noWrapper != 0 {
		return io.ReadAll(flate.NewReader(packed))
	}
	unpacked, err := zlib.NewReader(packed)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacked)
}

// A DECIMAL is stored in groups of nine digits that count outward from the point. groupSizes has the bytes for 0 to 9.
var groupSizes = [...]int{0, 1, 1, 2, 2, 3, 3, 4, 4, 4}

func decimalSize(digits int) int { return digits/9*4 + groupSizes[digits%9] }

func appendDecimal(text, value []byte, digits, scale int) []byte {
	var space [40]byte
	plain := append(space[:0], value...)
	if plain[0] ^= 0x80; plain[0]&0x80 != 0 {
		text = append(text, '-')
		for i := range plain {
			plain[i] ^= 0xff
		}
	}
	in, zero := cursor{rest: plain}, true
	for left := digits - scale; left > 0; {
		width := (left-1)%9 + 1
		group := bigEndian(in.take(groupSizes[width]))
		if left -= width; !zero {
			text = appendPadded(text, group, width)
		} else if group != 0 {
			text, zero = strconv.AppendUint(text, group, 10), false
		}
	}
	if zero {
		text = append(text, '0')
	}
	if scale > 0 {
		text = append(text, '.')
	}
	for left := scale; left > 0; left -= 9 {
		width := min(left, 9)
		text = appendPadded(text, bigEndian(in.take(groupSizes[width])), width)
	}
	return text
}

// appendPadded adds the last width digits of n.
func appendPadded(text []byte, n uint64, width int) []byte {
	text = append(text, "000000000"[:width]...)
	for i := 1; i <= width && n > 0; i, n = i+1, n/10 {
		text[len(text)-i] += byte(n % 10)
	}
	return text
}
