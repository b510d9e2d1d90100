package convert_test

import (
	"database/sql"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"flexviews/internal/convert"
	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

var (
	titledQuery = regexp.MustCompile(`(?m)^-- (.*)\n([^;]*);`)
	typeSize    = regexp.MustCompile(`^(?:(?:tiny|small|medium|big|long|var)(\w+))`)
)

func run(t *testing.T, s *testkit.Session, server *sql.DB, script string) error {
	t.Helper()
	calls, err := convert.Script(t.Context(), []byte(script), convert.Options{Schema: schemaname.Default, Database: testkit.Database, Server: server})
	if err != nil {
		return err
	}
	return s.Try(calls)
}

// shop returns a session on the sample tables, and the steps that change them.
func shop(t *testing.T) (*testkit.Kit, *testkit.Session, []string) {
	t.Helper()
	kit, steps := testkit.New(t), strings.Split(readFile(t, "testdata/shop.sql"), "--- step")
	s := kit.Session()
	s.Script(steps[0])
	s.Exec("SET NAMES utf8mb4; SET sql_mode = '', optimizer_switch = IF(VERSION() LIKE '%Maria%', 'subquery_cache=off', 'default')")
	return kit, s, steps[1:]
}

// types returns each visible column's family of types, with its scale and collation.
func types(s *testkit.Session, table string) string {
	var list []string
	for _, row := range s.Rows(`SELECT data_type, numeric_scale, collation_name FROM information_schema.columns
		WHERE table_schema = DATABASE() AND table_name = ? AND extra NOT LIKE '%INVISIBLE%' ORDER BY ordinal_position`, table) {
		row[0] = strings.Replace(typeSize.ReplaceAllString(row[0], "$1"), "enum", "char", 1)
		list = append(list, strings.Join(row, " "))
	}
	return strings.Join(list, ", ")
}

func TestQueriesAsPeopleWriteThem(t *testing.T) {
	kit, s, steps := shop(t)
	server := kit.DB()
	type view struct{ name, title, query string }
	var views []view
	for i, match := range titledQuery.FindAllStringSubmatch(readFile(t, "testdata/queries.sql"), -1) {
		s.Exec("DROP TABLE IF EXISTS plain; CREATE TABLE plain AS " + match[2])
		for _, server := range []*sql.DB{nil, server} {
			v := view{fmt.Sprintf("v%d%t", i, server != nil), fmt.Sprintf("%s (with a server: %t)", match[1], server != nil), match[2]}
			err := run(t, s, server, "CREATE MATERIALIZED VIEW "+v.name+" AS "+v.query)
			switch {
			case server == nil && strings.Contains(v.title, "needs a server"):
				if err == nil || !strings.Contains(err.Error(), "connection flags") && !strings.Contains(err.Error(), "ambiguous") {
					t.Errorf("%s: got the error %v", v.title, err)
				}
			case err != nil:
				t.Errorf("%s: %v", v.title, err)
			default:
				if views = append(views, v); types(s, v.name) != types(s, "plain") {
					t.Errorf("%s: the types are\n%s, not\n%s", v.title, types(s, v.name), types(s, "plain"))
				}
			}
		}
	}
	for i, step := range append([]string{""}, steps...) {
		s.Script(step)
		s.Exec("CALL flexviews.refresh_all('BOTH', NULL)")
		for _, v := range views {
			if err := s.Diff(v.name, v.query); err != nil {
				t.Errorf("%s, step %d: %v", v.title, i, err)
			}
		}
		s.Want("", "SELECT mview_id, reason FROM flexviews.mview_history WHERE method = 'REBUILD' AND reason <> 'enabled'")
	}
}

func TestAServerSavesHelpers(t *testing.T) {
	kit, _, _ := shop(t)
	for query, want := range map[string]int{
		"SELECT (SELECT COUNT(*) FROM orders WHERE customer_id = id) AS n FROM customers":   1,
		"SELECT (SELECT COUNT(*) FROM orders WHERE customer_id = code) AS n FROM customers": 2,
		"SELECT (SELECT name FROM customers WHERE id = customer_id) AS name FROM orders":    0,
	} {
		calls, err := testkit.Run(t, create+query, "fvgen", append([]string{"convert", "-D", testkit.Database}, kit.Server.LoginFlags()...)...)
		if testkit.Must(t, err); strings.Count(calls, "create_helper") != want {
			t.Errorf("%s: want %d helpers in\n%s", query, want, calls)
		}
	}
	testkit.WantError(t, run(t, nil, kit.DB(), create+"SELECT nme FROM customers"), "unknown column nme")
	testkit.WantError(t, run(t, nil, kit.DB(), create+"SELECT 1 FROM\nnowhere"), "line 2: table t.nowhere", "doesn't exist")
}

func TestScalarSubqueryWithSeveralRowsFails(t *testing.T) {
	kit, s, _ := shop(t)
	const query = "SELECT c.id, (SELECT o.total FROM orders o WHERE o.customer_id = c.id AND o.status = 'open') AS total FROM customers c"
	kit.Convert(create + query)
	before := s.Text("SELECT * FROM v ORDER BY id")
	s.Exec("UPDATE orders SET status = 'open'")
	testkit.WantError(t, run(t, s, nil, "REFRESH MATERIALIZED VIEW v"), "Subquery returns more than 1 row")
	s.Want(before, "SELECT * FROM v ORDER BY id")
	s.Exec("DELETE FROM orders WHERE order_id IN (2, 4)")
	kit.Convert("REFRESH MATERIALIZED VIEW v")
	s.Equal("v", query)
}

func TestPercentile(t *testing.T) {
	kit, s, _ := shop(t)
	kit.Convert(create + "SELECT percentile_50(total) AS median, PERCENTILE_100(total) - MIN(total) AS spread FROM orders")
	s.Want("1 1", "SELECT median = 7, spread = 24.5 FROM v")
}

func TestLifeOfAView(t *testing.T) {
	kit, s, _ := shop(t)
	const first, second = "SELECT id FROM customers", "SELECT city, COUNT(*) AS n FROM (SELECT DISTINCT city, tier FROM customers) d GROUP BY city"
	kit.Convert(create + first + "; CREATE MATERIALIZED VIEW IF NOT EXISTS v AS " + second)
	s.Equal("v", first)
	testkit.WantError(t, run(t, s, nil, create+second), "exists")
	testkit.WantError(t, run(t, s, nil, "CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT nme FROM customers"), "nme")
	s.Equal("v", first)

	s.Exec("CREATE DATABASE other; CREATE TABLE changes (city TEXT, n INT, dml_type INT, uow_id BIGINT)")
	kit.Convert("CREATE OR REPLACE MATERIALIZED VIEW v INTO changes SETTINGS target_lag = 900, pause_on_start = TRUE AS " + second + `;
		CREATE MATERIALIZED VIEW other.top (place, n) REFRESH COMPLETE AS SELECT city, n FROM v ORDER BY n DESC, city DESC LIMIT 1;`)
	s.Equal("v", second)
	s.Equal("(SELECT city, n FROM changes) AS c", second)
	s.Exec("UPDATE customers SET city = 'Oslo'")
	kit.Convert("REFRESH MATERIALIZED VIEW v; REFRESH MATERIALIZED VIEW other.top")
	s.Want("Oslo 3", "SELECT place, n FROM other.top")

	kit.Convert("DROP MATERIALIZED VIEW other.top, v; DROP MATERIALIZED VIEW IF EXISTS v")
	s.Want("0", "SELECT COUNT(*) FROM flexviews.mview")
	testkit.WantError(t, run(t, s, nil, "DROP MATERIALIZED VIEW v"), "t.v")
}
