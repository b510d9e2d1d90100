package rowimage

import (
	"time"

	"github.com/go-mysql-org/go-mysql/mysql"
)

// microsecondsIn has the unit of a fraction of 0 to 3 bytes.
var microsecondsIn = [...]uint64{0, 10000, 100, 1}

func appendTemporal(text []byte, kind byte, value []byte) []byte {
	whole := fixedSizes[kind]
	unit, fractionBits := microsecondsIn[len(value)-whole], 8*(len(value)-whole)
	switch kind {
	case mysql.MYSQL_TYPE_DATE:
		date := littleEndian(value)
		return appendDate(text, date>>9, date>>5&15, date&31)
	case mysql.MYSQL_TYPE_TIME2:
		span := int64(bigEndian(value)) - 1<<(8*len(value)-1)
		if span < 0 {
			text, span = append(text, '-'), -span
		}
		return appendClock(text, uint64(span)>>fractionBits, uint64(span)&(1<<fractionBits-1)*unit)
	case mysql.MYSQL_TYPE_DATETIME2:
		return appendDateTime(text, bigEndian(value[:whole])-1<<39, bigEndian(value[whole:])*unit)
	default:
		seconds, microseconds := bigEndian(value[:whole]), bigEndian(value[whole:])*unit
		if seconds == 0 && microseconds == 0 {
			return appendDateTime(text, 0, 0)
		}
		return time.Unix(int64(seconds), int64(microseconds)*1000).UTC().AppendFormat(text, "2006-01-02 15:04:05.999999")
	}
}

func appendDate(text []byte, year, month, day uint64) []byte {
	text = append(appendPadded(text, year, 4), '-')
	text = append(appendPadded(text, month, 2), '-')
	return appendPadded(text, day, 2)
}

// appendDateTime takes 17 bits of year * 13 + month, 5 of the day and 17 of the clock.
func appendDateTime(text []byte, packed, microseconds uint64) []byte {
	text = append(appendDate(text, packed>>22/13, packed>>22%13, packed>>17&31), ' ')
	return appendClock(text, packed&(1<<17-1), microseconds)
}

// appendClock takes the hours, then 6 bits each of minutes and seconds.
func appendClock(text []byte, packed, microseconds uint64) []byte {
	hours, width := packed>>12, 2
	if hours > 99 {
		width = 3
	}
	text = append(appendPadded(text, hours, width), ':')
	text = append(appendPadded(text, packed>>6&63, 2), ':')
	text = appendPadded(text, packed&63, 2)
	if microseconds == 0 {
		return text
	}
	return appendPadded(append(text, '.'), microseconds, 6)
}
