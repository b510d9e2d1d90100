package convert_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"flexviews/internal/convert"
	"flexviews/internal/sqltext"
	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const create = "CREATE MATERIALIZED VIEW v AS "

func offline(t *testing.T, script string) (string, error) {
	t.Helper()
	return convert.Script(t.Context(), []byte(script), convert.Options{Schema: schemaname.Default, Database: "shop"})
}

func mustConvert(t *testing.T, script string) string {
	t.Helper()
	calls, err := offline(t, script)
	if err != nil {
		t.Fatalf("%v\nin: %.300s", err, script)
	}
	return calls
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(text)
}

func TestGoldenFiles(t *testing.T) {
	paths, err := filepath.Glob("testdata/golden/*.sql")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts found: %v", err)
	}
	for _, path := range paths {
		got := mustConvert(t, readFile(t, path))
		if *update {
			testkit.Must(t, os.WriteFile(path+".golden", []byte(got), 0o666))
		}
		if got != readFile(t, path+".golden") {
			t.Errorf("%s converts differently; if that is meant, run with -update. It gives:\n%s", path, got)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	script := readFile(t, "testdata/golden/statements.sql")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(script)
	testkit.Must(t, err)
	for name, variant := range map[string]string{
		"CRLF": strings.ReplaceAll(script, "\n", "\r\n"), "BOM": "\uFEFF" + script, "UTF-16": utf16, "empty statements": ";;" + script + ";\n;-- end",
	} {
		if mustConvert(t, variant) != mustConvert(t, script) {
			t.Errorf("%s changes the result", name)
		}
	}
}

func TestAnotherInstall(t *testing.T) {
	script := readFile(t, "testdata/golden/statements.sql")
	calls, err := convert.Script(t.Context(), []byte(script), convert.Options{Schema: "mv`meta"})
	testkit.Must(t, err)
	if want := strings.ReplaceAll(mustConvert(t, script), "flexviews.", "`mv``meta`."); calls != want {
		t.Errorf("got:\n%s", calls)
	}
}

// The parser would rewrite or reject many of these, and it does not say where any of them ends.
func TestExpressionsComeThroughUnchanged(t *testing.T) {
	for _, expr := range []string{
		`'a\\b'`, `'it''s \' \% ; -- /* é 😀'`, `"double"`, `'a' 'b'`, `_latin1'x' COLLATE latin1_bin`, `_utf16 0x0041`, `N'x'`, `x'4a'`, `b'01'`, `0x4A`,
		`1.50`, `1e-3`, `.5`, `007`, `-1`, `a--1`, strings.Repeat("9", 90), `TRUE`, `NULL`, `DATE '2020-01-01'`, `TIMESTAMP'2020-01-01 00:00:00'`,
		`a + INTERVAL 1 DAY`, `a - INTERVAL (b + 1) DAY_HOUR`, `INTERVAL 1 DAY + a`, `DATE_ADD(a, INTERVAL b MONTH)`, `INTERVAL(a, 1, 2)`, `ADDDATE(a, 1)`,
		`TIMESTAMPDIFF(DAY, a, b)`, `EXTRACT(YEAR FROM a)`, `GET_FORMAT(DATE, 'ISO')`, `TRIM(LEADING 'x' FROM a)`, `TRIM(BOTH FROM a)`, `POSITION('x' IN a)`,
		`SUBSTRING(a FROM 1 FOR 2)`, `CHAR(65, a USING utf16)`, `CAST(a AS INTEGER)`, `CAST(a AS DECIMAL(10, 2))`, `CAST(a AS CHAR CHARACTER SET cp1251)`,
		`CONVERT(a USING utf16)`, `CONVERT(CONCAT(a, b), SIGNED)`, `BINARY a`, `a COLLATE utf8mb4_uca1400_ai_ci`, `a SOUNDS LIKE b`, `a LIKE 'x' ESCAPE '!'`,
		`a NOT LIKE b`, `a RLIKE 'x'`, `a IS NOT NULL`, `a IS UNKNOWN`, `a IS NOT TRUE`, `a NOT BETWEEN 1 AND b`, `a NOT IN (1, (2))`, `(a, b) = ROW(1, 2)`,
		`a->'$.x'`, `t.a->>"$.x"`, `JSON_VALUE(a, '$.x' RETURNING SIGNED DEFAULT 0 ON EMPTY)`, `1 MEMBER OF (a)`, `CASE a WHEN 1 THEN b ELSE 2 END`,
		`CASE WHEN a THEN CASE b WHEN 1 THEN 2 END END`, `PI()`, `shop.f()`, `shop.f(a)`, `MOD(a, 2)`, `a MOD 2`, `a DIV 2`, `!a || ~b XOR a <=> b`, `NOT a`,
		`LEFT(a, 1)`, `INSERT(a, 1, 1, 'x')`, `IF(a, 1, 2)`, `WEIGHT_STRING(a AS CHAR(3))`, `rank + t.order + t.1st`, "`odd ``name`", `naïve`, `UNIX_TIMESTAMP(a)`,
	} {
		calls := mustConvert(t, fmt.Sprintf("%sSELECT %s AS c, %[2]s AS d FROM t WHERE %[2]s AND b", create, expr))
		for _, want := range []string{"'COLUMN', " + sqltext.String(expr) + ", 'c'", "'COLUMN', " + sqltext.String(expr) + ", 'd'"} {
			if !strings.Contains(calls, want) {
				t.Errorf("%s is changed:\n%s", expr, calls)
			}
		}
	}
}

func TestCompleteTakesWhatTheParserRejects(t *testing.T) {
	const query = "SELECT j.* /*! , @x */ FROM JSON_TABLE('[1]', '$[*]' COLUMNS (n INT PATH '$')) j\n-- why\nLIMIT 1"
	if calls := mustConvert(t, "CREATE MATERIALIZED VIEW v REFRESH COMPLETE AS "+query+" -- end\n;"); !strings.Contains(calls, sqltext.String(query)) {
		t.Errorf("the query is changed:\n%s", calls)
	}
}
