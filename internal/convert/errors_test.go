package convert_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"flexviews/internal/convert"
	"flexviews/internal/testkit"
)

func wantFailure(t *testing.T, script string, parts ...string) {
	t.Helper()
	t.Run(fmt.Sprintf("%.60s", strings.TrimPrefix(script, create)), func(t *testing.T) {
		calls, err := offline(t, script)
		if testkit.WantError(t, err, parts...); calls != "" {
			t.Errorf("an error came with the calls %s", calls)
		}
	})
}

func TestRefusalsNameLineConstructAndCure(t *testing.T) {
	for query, construct := range map[string]string{
		"SELECT a,\nNOW() FROM t":                                    "NOW()",
		"SELECT a FROM t\nWHERE d > CURRENT_DATE\n- 1":               "CURRENT_DATE",
		"SELECT a,\nunix_timestamp() FROM t":                         "UNIX_TIMESTAMP()",
		"SELECT a FROM t WHERE\na = @@server_id":                     "@@server_id",
		"SELECT a,\nSUM(a) OVER () FROM t":                           "window function",
		"SELECT a FROM t\nLIMIT 1\n":                                 "LIMIT",
		"SELECT (SELECT b FROM u\nORDER BY b LIMIT 1) FROM t":        "LIMIT",
		"SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u\nLIMIT 0)":    "LIMIT",
		"SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u\nLIMIT 1, 1)": "LIMIT",
		"(SELECT a FROM t\nLIMIT 1) UNION\nSELECT a FROM u":          "LIMIT",
		"SELECT a FROM t UNION (SELECT a FROM u)\nLIMIT 1":           "LIMIT",
		"SELECT a FROM t GROUP BY a\nWITH ROLLUP":                    "WITH ROLLUP",
		"SELECT a FROM t\nEXCEPT\nSELECT a FROM u":                   "EXCEPT",
		"SELECT a FROM t\nPARTITION (p0)":                            "PARTITION",
		"SELECT a FROM t\nFOR UPDATE":                                "locking read",
		"SELECT\nJSON_ARRAYAGG(a) FROM t":                            "JSON_ARRAYAGG()",
		"SELECT\nVAR_POP(DISTINCT a) FROM t":                         "VAR_POP(DISTINCT)",
		"SELECT a FROM t WHERE\nMATCH (a) AGAINST ('x')":             "MATCH()",
		"SELECT MAX(a),\nb FROM t":                                   "no GROUP BY",
		"SELECT\nSUM(c) + a + b FROM t GROUP BY a + b":               "only part of a GROUP BY",
		"SELECT a FROM t\nORDER BY COUNT(*)":                         "only in ORDER BY",
		"SELECT (SELECT\nMAX(t.a) FROM u) FROM t":                    "enclosing query",
		"SELECT x.a FROM t,\nLATERAL (SELECT t.a) x":                 "LATERAL",
		"SELECT (SELECT a FROM (SELECT\nt.a FROM u) x) FROM t":       "derived table",
		"SELECT a FROM t\n/*!80000 WHERE a */":                       "/*! */",
		"SELECT -a AS b FROM t HAVING (SELECT\nb)":                   "alias b inside a subquery",
		"\nSELECT 1":                                                    "reads no table",
		"SELECT a FROM t WHERE\nb = = 1\nAND c":                         `syntax error near "= 1`,
		"SELECT 'a\nb' FROM t FOR SYSTEM_TIME ALL\nWHERE c":             "syntax error",
		"WITH RECURSIVE r AS (SELECT 1 UNION\nSELECT 1 FROM r) TABLE r": "recursive CTE r",
		"SELECT (SELECT COUNT(*) FROM t LEFT JOIN u ON\nEXISTS (SELECT 1 FROM w WHERE t.a < u.a + x.a)) FROM x": "both sides",
	} {
		wantFailure(t, create+query, "line 2: ", construct, "REFRESH COMPLETE")
	}
}

func TestAsksWhenItMustKnowTheColumns(t *testing.T) {
	for query, cure := range map[string]string{
		"SELECT name FROM a JOIN b ON a.i = b.i RIGHT JOIN c ON c.i = a.i": "column name must be known; qualify it",
		"SELECT 1 FROM a, b WHERE x IN (SELECT y FROM c)":                  "column x must be known; qualify it",
		"SELECT (SELECT COUNT(*) FROM b WHERE b.a_id = id) FROM a":         "column id must be known; qualify it",
		"SELECT DISTINCT * FROM a":                                         "list them",
		"SELECT * FROM a UNION SELECT * FROM b":                            "list them",
		"SELECT a.*, COUNT(*) FROM a GROUP BY a.id":                        "list them",
		"SELECT *, (SELECT MAX(c.i) FROM c) FROM a JOIN b USING (i)":       "list them",
		"SELECT a.i FROM a NATURAL JOIN b":                                 "list them with USING",
		"SELECT c.i FROM a JOIN b ON a.j = b.j RIGHT JOIN c USING (i)":     "write the condition with ON",
		"SELECT 1 FROM a WHERE a.i IN (SELECT * FROM b)":                   "list them",
	} {
		wantFailure(t, create+query, "line 1: ", cure, "connection flags")
	}
}

func TestBadScripts(t *testing.T) {
	const good = create + "SELECT a FROM t;\n"
	for script, cause := range map[string]string{
		"CREATE TABLE t (a INT)":               "expected MATERIALIZED VIEW",
		"SELECT 1":                             "expected CREATE, REFRESH or DROP",
		"CREATE MATERIALIZED VIEW AS SELECT 1": "expected a name",
		"CREATE MATERIALIZED VIEW v REFRESH FAST AS SELECT 1":      "INCREMENTAL or COMPLETE",
		"CREATE OR REPLACE MATERIALIZED VIEW IF NOT EXISTS v":      "contradict",
		"CREATE MATERIALIZED VIEW v SETTINGS lag = 1 AS":           "unknown setting lag",
		"CREATE MATERIALIZED VIEW v INTO a SETTINGS into = b AS":   "into is set twice",
		"CREATE MATERIALIZED VIEW v (a, b) AS SELECT a FROM t":     "2 column names",
		"DROP MATERIALIZED VIEW v CASCADE":                         "expected a semicolon",
		create + "DELETE FROM t":                                   "expected a SELECT",
		create + "SELECT a FROM t DROP MATERIALIZED VIEW v":        "semicolon is missing",
		create + "SELECT 'a FROM t;\n":                             "quote ' is not closed",
		create + "SELECT a /* FROM t;\n":                           "comment is not closed",
		create + "SELECT (a FROM t;\n":                             "parenthesis is not closed",
		create + "SELECT a) FROM t":                                "not opened",
		create + "SELECT ‘a’ FROM t":                               "straight quotes",
		create + "SELECT\u00a0a FROM t":                            "U+00A0",
		create + "SELECT 'caf\xe9' FROM t":                         "not UTF-8",
		create + "SELECT t.a, u.A FROM t, u":                       "two columns are called A",
		create + "SELECT a AS fv$n FROM t":                         "starts with fv$",
		create + "SELECT x.a FROM t":                               "unknown column x.a",
		create + "SELECT d.b FROM (SELECT a FROM t) d":             "unknown column d.b",
		create + "SELECT 1 FROM t, t":                              "two tables are called t",
		create + "SELECT a FROM t WHERE SUM(a) > 1":                "aggregate cannot be used in WHERE",
		create + "SELECT SUM(MAX(a)) FROM t":                       "another aggregate",
		create + "SELECT a FROM t GROUP BY 2":                      "GROUP BY 2",
		create + "SELECT a FROM t UNION SELECT a, b FROM t":        "has 2 columns",
		create + "SELECT a FROM t WHERE a IN (SELECT a, b FROM u)": "subquery of 2 columns",
		create + "SELECT (SELECT u.a, u.b FROM u) FROM t":          "one column",
		create + "SELECT a FROM t FULL JOIN u USING (a)":           "FULL JOIN",
		create + "SELECT a FROM t INTO OUTFILE 'x'":                "cannot have INTO",
	} {
		wantFailure(t, good+script, "line 2: ", cause)
	}
	wantFailure(t, "-- nothing\n", "no CREATE")
	wantFailure(t, "-- old\r"+create+"SELECT a FROM t", "CR alone")
	_, err := convert.Script(t.Context(), []byte(good), convert.Options{})
	testkit.WantError(t, err, "no database is given for v", "--database")
}

// Without its limit, most of these would take longer than the test may.
func TestLimits(t *testing.T) {
	nest := func(pattern, core string, depth int) string {
		before, after, _ := strings.Cut(pattern, "?")
		return strings.Repeat(before, depth) + core + strings.Repeat(after, depth)
	}
	var ctes, tables strings.Builder
	for i := range 62 {
		fmt.Fprintf(&ctes, ", c%d AS (SELECT x.a FROM c%d x, c%[2]d y)", i+1, i)
		fmt.Fprintf(&tables, ", t t%d", i)
	}
	for _, c := range [][2]string{
		{"SELECT " + nest("(?)", "a", 100_000) + " FROM t", "nest deeper than the limit of 64"},
		{"SELECT '" + strings.Repeat("a", convert.MaxStatement) + "' FROM t", "statement is longer than the limit"},
		{"SELECT " + strings.Repeat("a + ", 20_000) + "a AS c FROM t", "longer than the limit of 65535"},
		{"SELECT " + strings.Repeat("!", 500_000) + "a AS c FROM t", "limit of 100000"},
		{"SELECT " + strings.Repeat("a, ", 2000) + "a FROM t", "limit of 1017"},
		{"SELECT 1 FROM t" + tables.String(), "limit of 61"},
		{"WITH c0 AS (SELECT a FROM t)" + ctes.String() + " SELECT a FROM c62", "limit of 256"},
		{nest("SELECT (?) AS c FROM t HAVING c AND c", "SELECT 1 FROM t", 50), "limit of 256"},
		{nest("SELECT t.a IN (?) FROM t", "SELECT t.a FROM t", 50), "limit"},
		{"SELECT " + nest("(?) IN (SELECT u.a FROM u)", "t.a", 50) + " AS c FROM t", "limit"},
	} {
		wantFailure(t, create+c[0], c[1])
	}
	mustConvert(t, create+nest("SELECT a + a AS a FROM (?) d", "SELECT a FROM t", 60))
}

// Slips of the hand, made at random in good queries, must end in calls or in an error with a line, never in a crash.
func TestTypos(t *testing.T) {
	var queries [][]string
	for _, match := range titledQuery.FindAllStringSubmatch(readFile(t, "testdata/queries.sql"), -1) {
		queries = append(queries, regexp.MustCompile(`\s*(\w+|'[^']*'|.)`).FindAllString(match[2], -1))
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		words, other := slices.Clone(queries[random.IntN(len(queries))]), queries[random.IntN(len(queries))]
		at, from := random.IntN(len(words)), random.IntN(len(other))
		words = slices.Replace(words, at, min(at+random.IntN(3), len(words)), other[from:min(from+random.IntN(4), len(other))]...)
		script := create + strings.Join(words, "")
		func() {
			defer func() {
				if crash := recover(); crash != nil {
					t.Errorf("%v\nin: %s", crash, script)
				}
			}()
			if _, err := offline(t, script); err != nil && !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("%v\nin: %s", err, script)
			}
		}()
	}
}
