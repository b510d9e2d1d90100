package views_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

// awkwardValues has three values of each type, chosen to be hard to keep apart or to carry.
func awkwardValues() map[string][3]string {
	values := map[string][3]string{
		"BIGINT UNSIGNED":       {"0", "18446744073709551615", "18446744073709551614"},
		"INT(6) ZEROFILL":       {"0", "42", "4294967295"},
		"DECIMAL(40,30)":        {"0", "1e-30", "-9999999999.999999999999999999999999999999"},
		"FLOAT":                 {"16777216", "16777218", "0.1"},
		"DOUBLE(9,3)":           {"0.001", "-999999.999", "0.1"},
		"DOUBLE":                {"0.3e0", "0.30000000000000004e0", "5e-324"},
		"BIT(9)":                {"0", "256", "511"},
		"YEAR":                  {"0", "1901", "2155"},
		"DATE":                  {"'0000-00-00'", "'2020-00-00'", "'9999-12-31'"},
		"DATETIME(6)":           {"'0000-00-00'", "'2020-01-01 00:00:00.000001'", "'2020-01-01'"},
		"TIMESTAMP(3) NULL":     {"'0000-00-00'", "'2020-01-01 00:00:00.001'", "'2020-01-01'"},
		"TIME(2)":               {"'-838:59:59'", "'-00:00:00.01'", "'00:00:00'"},
		"ENUM('z', '', 'a''b')": {"'z'", "''", "'a''b'"},
		"ENUM('🙂', '🙃', 'x') COLLATE utf8mb4_bin": {"'🙂'", "'🙃'", "'x'"},
		"SET('z', 'a')":              {"''", "'z'", "'z,a'"},
		"CHAR(3) CHARSET latin1":     {"''", "'é'", "'ÿ€'"},
		"VARCHAR(900) CHARSET utf16": {"'N'", "REPEAT('𝄞', 900)", "CONCAT(REPEAT('𝄞', 899), 'a')"},
		"TINYTEXT":                   {"'NULL'", "REPEAT('a', 255)", "REPEAT('a', 254)"},
		"BINARY(3)":                  {"x'00'", "x'20'", "x'FF00FE'"},
		"VARBINARY(9)":               {"x''", "x'00'", "x'0000'"},
		"MEDIUMBLOB":                 {"x''", "CONCAT(REPEAT(x'FF', 900), 1)", "CONCAT(REPEAT(x'FF', 900), 2)"},
		"JSON":                       {"'null'", `'"null"'`, `'{"a": [1, 2.5]}'`},
	}
	if testkit.MariaDB() {
		maps.Copy(values, map[string][3]string{
			"UUID":  {"'00000000-0000-0000-0000-000000000000'", "'11223344-5566-1788-99aa-bbccddee0000'", "'a1b2c3d4-0000-4000-8000-000000000001'"},
			"INET6": {"'::'", "'2001:db8::'", "'::ffff:192.0.2.9'"},
		})
	}
	return values
}

func TestEveryTypeAsAColumnAKeyAndAnArgument(t *testing.T) {
	kit := testkit.New(t)
	var n int
	for columnType, v := range awkwardValues() {
		n++
		t.Run(columnType, func(t *testing.T) {
			kit := kit.For(t)
			s, table := shop{kit.Session(), kit}, fmt.Sprint("x", n)
			s.Exec(fmt.Sprintf("SET sql_mode = ''; CREATE TABLE %s (id INT PRIMARY KEY, g INT, v %s)", table, columnType))
			s.Exec(fmt.Sprintf("INSERT INTO %s VALUES (1, 1, %s), (2, 1, %s), (3, 2, %[3]s), (4, 2, NULL)", table, v[0], v[1]))
			queries := []string{
				"SELECT a.v, b.g FROM @ a LEFT JOIN @ b ON b.v = a.v AND b.id <> a.id",
				"SELECT v, COUNT(*) AS n, COUNT(v) AS known FROM @ GROUP BY v",
				"SELECT g, MIN(v) AS lo, MAX(v) AS hi, COUNT(DISTINCT v) AS n FROM @ GROUP BY g",
			}
			if testkit.MariaDB() && strings.HasPrefix(columnType, "BIT") { // where the extreme of a BIT is sent as digits
				queries[2] = "SELECT g, MIN(v) + 0 AS lo, MAX(v) + 0 AS hi, COUNT(DISTINCT v) AS n FROM @ GROUP BY g"
			}
			for i := range queries {
				queries[i] = strings.ReplaceAll(queries[i], "@", table)
				s.create(fmt.Sprint(table, "_", i), queries[i])
			}
			for _, change := range []string{
				fmt.Sprintf("INSERT INTO @ VALUES (5, 1, %s), (6, 2, %s)", v[2], v[0]),
				fmt.Sprintf("UPDATE @ SET v = %s WHERE id IN (1, 3)", v[2]),
				"DELETE FROM @ WHERE id IN (2, 4, 6)",
			} {
				s.Exec(strings.Replace(change, "@", table, 1))
				for i, query := range queries {
					s.refreshed(fmt.Sprint(table, "_", i), query, "INCREMENTAL")
				}
			}
			for i := range queries {
				s.Exec(call("verify", fmt.Sprint(table, "_", i)))
			}
		})
	}
}

func TestAValueLongerThanItsTypeIsNeverCut(t *testing.T) {
	s := newShop(t)
	s.Exec("CREATE TABLE x (id INT PRIMARY KEY, d DOUBLE, n TINYINT)")
	for i, expr := range []string{"CONCAT(d)", "CAST(d AS CHAR)", "CAST(n AS UNSIGNED)", "CAST(CONCAT(n) AS UNSIGNED)", "HEX(n)", "BIN(n)"} {
		view, query := fmt.Sprint("v", i), "SELECT "+expr+" AS v FROM x"
		s.create(view, query)
		s.Exec("INSERT INTO x VALUES (1, -1.2345678901234567e-100, -1), (2, -1.2345678901234567e-14, -128)")
		if err := s.Try(call("refresh", view, "NULL, NULL")); err == nil {
			s.Equal(view, query)
		} else {
			testkit.WantError(t, err, "for column 'v'")
			s.Want("NULL", "SELECT @fv$locks")
		}
		s.Exec("DELETE FROM x")
	}
}

func TestBothInstantsOfARepeatedHour(t *testing.T) {
	t.Setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
	kit := testkit.Private(t)
	kit.Install("flexviews")
	kit.StartCDC()
	s := shop{kit.Session(), kit}
	s.Exec("CREATE TABLE punch (id INT PRIMARY KEY, at TIMESTAMP NULL, KEY (at))")
	queries := map[string]string{
		"plain":  "SELECT at FROM punch",
		"joined": "SELECT a.at, UNIX_TIMESTAMP(b.at) AS epoch FROM punch a LEFT JOIN punch b ON b.id = a.id + 1",
		"counts": "SELECT at, COUNT(*) AS n FROM punch GROUP BY at",
	}
	for view, query := range queries {
		s.create(view, query)
	}
	s.Exec("SET time_zone = '+00:00'")
	for _, change := range []string{
		"INSERT INTO punch VALUES (1, '2022-11-06 05:30:00'), (2, '2022-11-06 06:30:00')",
		"INSERT INTO punch VALUES (3, '2022-11-06 06:30:00'), (4, '2022-11-06 05:30:00'), (5, '2022-11-06 06:30:00')",
		"DELETE FROM punch WHERE id IN (1, 4)",
	} {
		s.Exec(change)
		for view, query := range queries {
			s.refreshed(view, query, "INCREMENTAL")
		}
	}
}

func TestAServerWithOtherHabits(t *testing.T) {
	kit := testkit.Private(t, "--sql-mode=ANSI,TRADITIONAL,NO_BACKSLASH_ESCAPES", "--character-set-server=latin1", "--collation-server=latin1_german2_ci",
		"--explicit-defaults-for-timestamp=OFF", "--auto-increment-increment=7", "--default-storage-engine=MyISAM",
		"--default-tmp-storage-engine=MEMORY", "--transaction-isolation=SERIALIZABLE", "--innodb-default-row-format=COMPACT")
	kit.Install("flexviews")
	kit.StartCDC()
	s := shop{kit.Session(), kit}
	s.Exec("SET NAMES latin1; CREATE TABLE sale (id INT PRIMARY KEY, at TIMESTAMP, note VARCHAR(400), qty INT) ENGINE=InnoDB")
	s.Exec("INSERT INTO sale VALUES (1, '2020-01-01', 'a', 1); CALL flexviews.create_mvlog('t', 'sale')")
	s.define("GROUP|s.at|at", "GROUP|s.note|note", "MAX|s.qty / 0|nothing", "SUM|o.qty|qty")
	s.Exec(call("add_table", "mv", "'t', 'sale', 'o', 'ON o.note = s.note'") + ";" + call("enable", "mv"))
	s.Exec("INSERT INTO sale VALUES (2, '2020-01-01', 'a', 2), (3, '2020-01-02', NULL, 4)")
	s.refreshed("mv", "SELECT s.at, s.note, MAX(s.qty / 0) AS nothing, SUM(o.qty) AS qty FROM sale s JOIN sale o ON o.note = s.note GROUP BY 1, 2", "INCREMENTAL")

	s.Exec("SET NAMES utf8mb4; CREATE TABLE склад (штук INT PRIMARY KEY); CALL flexviews.create_mvlog('t', 'склад')")
	s.Exec("CALL flexviews.create('t', 'Итог', 'INCREMENTAL');" + call("add_table", "Итог", "'t', 'склад', 'с', NULL"))
	s.Exec(call("add_expr", "Итог", "'GROUP', 'CONCAT(с.штук, ''🙂'')', 'лицо'") + ";" + call("enable", "Итог") + "; INSERT INTO склад VALUES (1)")
	s.refreshed("Итог", "SELECT '1🙂' AS лицо", "INCREMENTAL")
}
