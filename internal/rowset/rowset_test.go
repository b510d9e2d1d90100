package rowset_test

import (
	"testing"

	"flexviews/internal/testkit"
)

func TestCompareSeesEveryDifference(t *testing.T) {
	s := testkit.Shared(t).Session()
	s.Exec("CREATE TABLE a (s VARCHAR(9), d DOUBLE); INSERT INTO a VALUES ('a', 1), ('a', 1), (NULL, 0.3)")
	s.Equal("a", "SELECT * FROM a ORDER BY d")
	s.Equal("a", "SELECT s, d + (SELECT SUM(1e-12)) AS d FROM a")
	for query, want := range map[string]string{
		"SELECT DISTINCT * FROM a":                     "1 are extra",
		"SELECT * FROM a UNION ALL SELECT 'a', 1e0":    "1 are missing",
		"SELECT UPPER(s) AS s, d FROM a":               "2 are missing",
		"SELECT COALESCE(s, 'NULL') AS s, d FROM a":    "1 are missing",
		"SELECT s, d + 1e-12 AS d FROM a":              "3 are missing",
		"SELECT s, d + (SELECT SUM(1e-3)) AS d FROM a": "3 are missing",
		"SELECT s FROM a":                              "has the columns",
	} {
		testkit.WantError(t, s.Diff("a", query), want)
	}
}
