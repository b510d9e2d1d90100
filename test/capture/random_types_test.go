package capture_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"flexviews/internal/sqltext"
	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

// columnType is a type, a source of values for it, and the expression that shows every bit of the column %[1]s.
type columnType struct {
	declared string
	value    func() string
	bits     string
}

const (
	rawBits    = "SHA2(CAST(%[1]s AS BINARY), 224)"
	textBits   = "CAST(%[1]s AS CHAR)"
	memberBits = "CONCAT(%[1]s + 0, ' ', HEX(CAST(%[1]s AS BINARY)))"
	floatBits  = "CAST(%[1]s * 1e0 AS CHAR)"
	jsonBits   = "CONCAT_WS(' ', JSON_TYPE(%[1]s), JSON_TYPE(%[1]s->'$[0]'), JSON_TYPE(%[1]s->'$[1]'), JSON_TYPE(%[1]s->'$[0][0]'), " +
		"JSON_TYPE(%[1]s->'$.k0'), JSON_TYPE(%[1]s->'$.k1'), JSON_TYPE(%[1]s->'$.k0[0]'), %[1]s)"
)

// dice makes random types and values. A value may be out of range: the server's own clamping then yields an extreme.
type dice struct {
	*rand.Rand
	charsets []string
}

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) types() []columnType {
	digits, fraction := 1+d.IntN(65), d.IntN(7)
	scale, charset, width := d.IntN(min(digits, 30)+1), " CHARACTER SET "+pick(d, d.charsets...), pick(d, 1, 7, 63, 64, 86, 255)
	unsigned := pick(d, "", " UNSIGNED", " UNSIGNED ZEROFILL")
	members := pick(d, 2, 9, 64)
	all := []columnType{
		{pick(d, "TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT") + unsigned, d.integer, textBits},
		{fmt.Sprintf("DECIMAL(%d,%d)", digits, scale), func() string { return d.decimal(digits-scale, scale) }, textBits},
		{"DECIMAL(65,30)", func() string { return d.decimal(35, 30) }, textBits},
		{pick(d, "FLOAT", "FLOAT(7,3)", "FLOAT UNSIGNED"), d.float, floatBits},
		{pick(d, "DOUBLE", "DOUBLE(16,4)"), d.double, floatBits},
		{fmt.Sprintf("BIT(%d)", pick(d, 1, 8, 9, 63, 64)), func() string { return fmt.Sprint(d.Uint64() >> d.IntN(64)) }, "HEX(%[1]s)"},
		{"YEAR", func() string { return pick(d, "0", "1901", "2155", "2000") }, textBits},
		{"DATE", func() string { return "'" + d.date() + "'" }, textBits},
		{fmt.Sprintf("DATETIME(%d)", fraction), func() string { return "'" + d.date() + " " + d.clock(24) + "'" }, textBits},
		{fmt.Sprintf("TIME(%d)", fraction), func() string { return "'" + pick(d, "", "-") + d.clock(pick(d, 1, 839)) + "'" }, textBits},
		{fmt.Sprintf("TIMESTAMP(%d) NULL", fraction), d.timestamp, "CONCAT(%[1]s, ' ', UNIX_TIMESTAMP(%[1]s))"},
		{"ENUM(" + labels(pick(d, 3, 300)) + ")", func() string { return fmt.Sprint(d.IntN(pick(d, 8, 301))) }, memberBits},
		{"SET(" + labels(members) + ")", func() string { return fmt.Sprint(d.Uint64() >> (64 - members)) }, memberBits},
		{fmt.Sprintf("%s(%d)", pick(d, "BINARY", "VARBINARY"), width), func() string { return d.binary(width) }, rawBits},
		{pick(d, "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB"), func() string { return d.binary(pick(d, 255, 70000)) }, rawBits},
		{fmt.Sprintf("%s(%d)%s", pick(d, "CHAR", "VARCHAR"), width, charset), func() string { return d.text(width) }, rawBits},
		{pick(d, "TINYTEXT", "TEXT", "LONGTEXT") + charset, func() string { return d.text(300) }, rawBits},
		{"GEOMETRY", d.geometry, rawBits},
	}
	switch testkit.Kind() {
	case testserver.MariaDB:
		sixteen := func() string {
			return fmt.Sprintf("x'%08x00004000%016x'", d.Uint32(), pick(d, 1<<63, d.Uint64()|1<<63))
		}
		return append(all, columnType{"UUID", sixteen, textBits}, columnType{"INET6", sixteen, textBits},
			columnType{"INET4", func() string { return pick(d, "'0.0.0.0'", "'192.0.2.0'", "'255.255.255.255'") }, textBits},
			columnType{"JSON", func() string { return "JSON_ARRAY(" + d.text(9) + ", 1.50)" }, "JSON_ARRAY(%[1]s)"},
			columnType{pick(d, "TEXT", "VARCHAR(300)", "VARBINARY(254)", "BLOB") + " COMPRESSED", func() string { return "REPEAT(" + d.text(5) + ", 50)" }, rawBits})
	case testserver.MySQL96:
		all = append(all, columnType{"VECTOR(3)", func() string { return "STRING_TO_VECTOR('[1.5, -2, 3e20]')" }, "HEX(%[1]s)"})
	default:
	}
	document := columnType{"JSON", func() string { return "CAST(" + d.json(3) + " AS JSON)" }, jsonBits}
	return append(all, document, document)
}

func labels(count int) string {
	list := []string{"'🌲'", `'it''s \\ ?'`, "'7'"}[:min(count, 3)]
	for len(list) < count {
		list = append(list, fmt.Sprintf("'m%d'", len(list)))
	}
	return strings.Join(list, ",")
}

func (d dice) integer() string {
	return pick(d, "0", "-1", "18446744073709551615", "-9223372036854775808", fmt.Sprint(d.Uint64()>>d.IntN(64)), fmt.Sprint(-d.Int64()>>d.IntN(64)))
}

func (d dice) decimal(whole, scale int) string {
	alphabet := pick(d, "9", "0", "0000001", "0123456789")
	digits := func(n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = alphabet[d.IntN(len(alphabet))]
		}
		return string(text)
	}
	return "'" + pick(d, "", "-") + "0" + digits(pick(d, whole, d.IntN(whole+1))) + "." + digits(scale) + "'"
}

func (d dice) float() string {
	return fmt.Sprintf("%.17e", pick(d, math.MaxFloat32, math.SmallestNonzeroFloat32, -0.1, float64(math.Float32frombits(d.Uint32()&^(1<<23))), d.Float64()*9999))
}

func (d dice) double() string {
	return fmt.Sprintf("%.17e", pick(d, -math.MaxFloat64, math.SmallestNonzeroFloat64, math.Float64frombits(d.Uint64()&^(1<<52)), d.Float64()*1e6,
		float64(d.IntN(1e6))/100, float64(d.Int64N(1e14))/math.Pow10(d.IntN(14)), 1))
}

func (d dice) date() string {
	return pick(d, "0000-00-00", "2020-00-00", "2021-02-31", "9999-12-31", "0001-01-01", fmt.Sprintf("%04d-%02d-%02d", d.IntN(9999), 1+d.IntN(12), 1+d.IntN(28)))
}

func (d dice) clock(hours int) string {
	return pick(d, "00:00:00", "00:00:00.000001", "00:00:00.01", fmt.Sprintf("%02d:%02d:%02d.%06d", d.IntN(hours), d.IntN(60), d.IntN(59), d.IntN(1e6)))
}

func (d dice) timestamp() string {
	return pick(d, "'0000-00-00'", "FROM_UNIXTIME(1)", "FROM_UNIXTIME(0.5)", "FROM_UNIXTIME(2147483647.4)", fmt.Sprintf("FROM_UNIXTIME(%d.%06d)", d.Int32N(2e9), d.IntN(1e6)))
}

func (d dice) binary(most int) string {
	value := make([]byte, pick(d, 0, most, d.IntN(most+1)))
	for i := range value {
		value[i] = pick(d, 0, '\'', '\\', ' ', '?', '\t', '\n', byte(d.Uint32()), byte(d.Uint32()))
	}
	return fmt.Sprintf("x'%x'", value)
}

func (d dice) text(most int) string {
	alphabet := []rune("a Z'\"\\?;\x00\n\t\x1aéÿ€ж表ソ河🌲")
	value := make([]rune, pick(d, 0, most, d.IntN(most+1)))
	for i := range value {
		value[i] = pick(d, alphabet...)
	}
	return sqltext.String(string(value))
}

func (d dice) geometry() string {
	return pick(d, fmt.Sprintf("POINT(%s, 2)", d.float()), "ST_GeomFromText('POLYGON((0 0,4 0,4 4,0 0))', 4326)", "ST_GeomFromText('GEOMETRYCOLLECTION(POINT(1 2))', 3857)")
}

func (d dice) json(depth int) string {
	if depth > 0 && d.IntN(3) > 0 {
		object, members := d.IntN(2) == 0, make([]string, d.IntN(5))
		for i := range members {
			if members[i] = d.json(depth - 1); object {
				members[i] = pick(d, fmt.Sprintf("'k%d', ", i), d.text(3)+", ") + members[i]
			}
		}
		return map[bool]string{true: "JSON_OBJECT(", false: "JSON_ARRAY("}[object] + strings.Join(members, ", ") + ")"
	}
	return pick(d, "CAST('null' AS JSON)", "TRUE", "FALSE", d.integer(), d.double(), d.double(), "-0e0", "CAST(7 AS UNSIGNED)", "4294967295", "4294967296",
		"CAST(JSON_QUOTE("+d.text(40)+") AS JSON)", "CAST(JSON_QUOTE(REPEAT('x', 70000)) AS JSON)", "CAST("+d.decimal(20, 10)+" AS DECIMAL(30,10))", "1.50",
		"CAST('2020-05-06' AS DATE)", "CAST('"+pick(d, "", "-")+d.clock(839)+"' AS TIME(6))", "CAST('2020-05-06 "+d.clock(24)+"' AS DATETIME(6))", d.binary(9),
		"(SELECT CAST("+pick(d, "tiny", "plain", "medium", "huge", "fixed", "bits", "moment")+" AS JSON) FROM origins)")
}
