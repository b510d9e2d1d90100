package rowimage

import (
	"fmt"
	"slices"

	"github.com/go-mysql-org/go-mysql/mysql"
)

// throughColumn passes a value through a column of some type. A binary value in a document remembers that type.
const throughColumn = "(SELECT CAST(v AS JSON) FROM JSON_TABLE(%s, '$' COLUMNS(v %s PATH '$' ERROR ON ERROR)) t)"

// appendOpaque adds a value that kept its SQL type inside a document. A DECIMAL keeps its digits and scale, though not
// always the room that the server had left before them.
func appendOpaque(out *SQL, origin byte, value []byte) error {
	const fractionBits = 24
	packed := signed(value[:min(len(value), 8)])
	magnitude := uint64(max(packed, -packed))
	whole, microseconds := magnitude>>fractionBits, magnitude&(1<<fractionBits-1)
	switch origin {
	case mysql.MYSQL_TYPE_NEWDECIMAL:
		if len(value) < 3 || value[1] > value[0] || len(value) != 2+decimalSize(int(value[0]-value[1]))+decimalSize(int(value[1])) {
			return errDamagedJSON
		}
		digits, scale := int(value[0]), int(value[1])
		out.Text = fmt.Appendf(out.Text, "CAST(%s AS DECIMAL(%d,%d))", appendDecimal(nil, value[2:], digits, scale), min(digits, 65), scale)
	case mysql.MYSQL_TYPE_DATE:
		out.Text = fmt.Appendf(out.Text, "CAST('%s' AS DATE)", appendDateTime(nil, whole, 0))
	case mysql.MYSQL_TYPE_TIMESTAMP:
		out.Text = fmt.Appendf(out.Text, throughColumn, fmt.Sprintf(`'"%s"'`, appendDateTime(nil, whole, microseconds)), "TIMESTAMP(6)")
	case mysql.MYSQL_TYPE_DATETIME:
		out.Text = fmt.Appendf(out.Text, "CAST('%s' AS DATETIME(6))", appendDateTime(nil, whole, microseconds))
	case mysql.MYSQL_TYPE_TIME:
		appendJSONTime(out, packed < 0, whole, microseconds)
	case mysql.MYSQL_TYPE_VARCHAR:
		out.Text = fmt.Appendf(out.Text, "x'%x'", value)
	case mysql.MYSQL_TYPE_BIT:
		out.Text = fmt.Appendf(out.Text, throughColumn, fmt.Sprintf("'%d'", bigEndian(value)), fmt.Sprintf("BIT(%d)", 8*len(value)))
	case mysql.MYSQL_TYPE_STRING:
		out.Text = fmt.Appendf(out.Text, throughColumn, fmt.Sprintf("CAST(x'%x' AS JSON)", value), fmt.Sprintf("BINARY(%d)", len(value)))
	case mysql.MYSQL_TYPE_TINY_BLOB, mysql.MYSQL_TYPE_MEDIUM_BLOB, mysql.MYSQL_TYPE_LONG_BLOB, mysql.MYSQL_TYPE_BLOB:
		column := [...]string{"TINYBLOB", "MEDIUMBLOB", "LONGBLOB", "BLOB"}[origin-mysql.MYSQL_TYPE_TINY_BLOB]
		out.Text = fmt.Appendf(out.Text, throughColumn, fmt.Sprintf("CAST(x'%x' AS JSON)", value), column)
	default:
		return fmt.Errorf("a JSON document holds a binary value of type %d, which SQL cannot write", origin)
	}
	return nil
}

// appendJSONTime allows for servers that turn every 32 hours of a TIME into 24 as they put it in a document.
func appendJSONTime(out *SQL, negative bool, clock, microseconds uint64) {
	var sign []byte
	if negative {
		sign = []byte("-")
	}
	plain := appendClock(slices.Clip(sign), clock, microseconds)
	if clock>>12 < 32 {
		out.Text = fmt.Appendf(out.Text, "CAST('%s' AS TIME(6))", plain)
		return
	}
	stretched := appendClock(slices.Clip(sign), clock+8*min(clock>>12/24, 25)<<12, microseconds)
	out.Text = fmt.Appendf(out.Text, `CAST(IF(CAST(TIME'32:00:00' AS JSON) LIKE '"32:%%', '%s', '%s') AS TIME(6))`, plain, stretched)
}
