package test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

// documentedBlock finds a block of SQL with the line that introduces it.
var documentedBlock = regexp.MustCompile("(?s)([^\n]*)\n\n```sql\n(.*?)```")

// grant runs the manual's grants for an account, in the section of that title.
func grant(t *testing.T, root *testkit.Session, title string) {
	t.Helper()
	page, err := os.ReadFile("../docs/privileges.md")
	testkit.Must(t, err)
	_, section, found := strings.Cut(string(page), "\n## "+title)
	if section, _, _ = strings.Cut(section, "\n## "); !found {
		t.Fatalf("the manual has no section %q", title)
	}
	other := "On MariaDB:"
	if testkit.MariaDB() {
		other = "On MySQL:"
	}
	for _, block := range documentedBlock.FindAllStringSubmatch(section, -1) {
		if block[1] != other {
			root.Script(block[2])
		}
	}
}

const (
	sales    = "SELECT c.name, SUM(o.amount) AS total, MIN(o.amount) AS lowest FROM shop.customers c LEFT JOIN shop.orders o ON o.customer = c.id GROUP BY c.name"
	listed   = "SELECT o.id, o.amount FROM shop.orders o WHERE o.customer IN (SELECT c.id FROM shop.customers c)"
	best     = "SELECT MAX(d.total) AS total FROM (SELECT o.customer, SUM(o.amount) AS total FROM shop.orders o GROUP BY o.customer) d"
	ranked   = "SELECT id, RANK() OVER (ORDER BY amount) AS place FROM shop.orders"
	salesID  = "flexviews.get_id('reports', 'sales')"
	rankedID = "flexviews.get_id('reports', 'ranked')"
)

// managed returns a server that is set up as managed ones are, with an install and a flexcdc under the least grants.
func managed(t *testing.T) (*testkit.Kit, *testkit.Session) {
	t.Helper()
	flags := []string{"--gtid-mode=ON", "--enforce-gtid-consistency=ON", "--sql-require-primary-key=ON"}
	if testkit.MariaDB() {
		flags = []string{"--gtid-strict-mode=ON", "--innodb-force-primary-key=ON"}
	}
	kit := testkit.Private(t, flags...)
	root := kit.Session()
	root.Exec(`CREATE USER installer, flexcdc, definer, reader, stranger, caller; CREATE DATABASE shop; CREATE DATABASE reports;
		CREATE TABLE shop.customers (id INT PRIMARY KEY, name VARCHAR(20)); INSERT INTO shop.customers VALUES (1, 'a'), (2, 'b');
		CREATE TABLE shop.orders (id INT PRIMARY KEY, customer INT, amount INT, kind ENUM('x', 'y'), FOREIGN KEY (customer) REFERENCES shop.customers (id) ON DELETE CASCADE);
		INSERT INTO shop.orders VALUES (1, 1, 10, 'x'), (2, 1, 20, 'y');
		CREATE TABLE reports.history (n INT AUTO_INCREMENT PRIMARY KEY, dml_type TINYINT, id INT, amount INT)`)
	for _, title := range []string{"Installing", "Capturing", "Defining"} {
		grant(t, root, title)
	}
	root.Exec("SET GLOBAL log_bin_trust_function_creators = ON")
	kit.Install(schemaname.Default, "--user=installer")
	kit.Install(schemaname.Default, "--user=installer")
	root.Exec("SET GLOBAL log_bin_trust_function_creators = OFF")
	kit.CDC = kit.StartCDC("--user=flexcdc")
	return kit, root
}

func TestEveryJobRunsUnderItsDocumentedGrants(t *testing.T) {
	kit, root := managed(t)
	as := func(user, stdin, program string, args ...string) string {
		t.Helper()
		output, err := testkit.Run(t, stdin, program, append(append(args, kit.Server.LoginFlags()...), "--user="+user)...)
		if err != nil {
			t.Fatal(err, output)
		}
		return output
	}
	define := func(script string) {
		t.Helper()
		kit.Client(as("definer", script, "fvgen", "convert", "--database=reports"), "--user=definer")
	}
	define("CREATE MATERIALIZED VIEW sales AS " + sales + "; CREATE MATERIALIZED VIEW listed INTO history AS " + listed +
		"; CREATE MATERIALIZED VIEW best AS " + best + "; CREATE MATERIALIZED VIEW ranked REFRESH COMPLETE AS " + ranked + ";")
	grant(t, root, "Reading")
	definer, reader := kit.SessionAs("definer", "", ""), kit.SessionAs("reader", "", "")
	views := map[string]string{"reports.sales": sales, "reports.listed": listed, "reports.best": best, "reports.ranked": ranked}
	for _, change := range []string{
		"INSERT INTO shop.orders VALUES (3, 2, 5, 'x'); UPDATE shop.customers SET name = 'c' WHERE id = 1",
		"ALTER TABLE shop.orders ADD note TEXT; UPDATE shop.orders SET amount = amount + 1",
		"XA START 'x'; DELETE FROM shop.orders WHERE id = 1; XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'",
		"DELETE FROM shop.customers WHERE id = 2",
	} {
		root.Exec(change)
		definer.Exec("CALL flexviews.refresh_all('COMPUTE', NULL); CALL flexviews.refresh_all('AUTO', NULL)")
		for view, query := range views {
			root.Equal(view, query)
		}
		if strings.HasPrefix(change, "ALTER") {
			definer.Want("INCREMENTAL", "SELECT last_method FROM flexviews.mview_status WHERE mview_name = 'sales'")
		}
	}
	define("CREATE OR REPLACE MATERIALIZED VIEW sales AS " + sales + ";")
	definer.Exec("CALL flexviews.verify(" + salesID + "); CALL flexviews.explain(" + salesID + "); CALL flexviews.invalidate(" + rankedID + ")")
	definer.Exec("CALL flexviews.add_expr(" + salesID + ", 'KEY', 'total', 'by_total'); CALL flexviews.rename(" + rankedID + ", 'reports', 'moved')")
	reader.Want("c 21 21", "SELECT * FROM reports.sales")

	as("flexcdc", "", "flexcdc", "check")
	as("flexcdc", "", "flexcdc", "status")
	as("definer", "", "fvgen", "go", "--package=views")
	for subject, want := range map[string]string{"reports.sales": `"name":"c"`, "shop.orders": `"amount":21`} {
		if output := as("definer", "", "flexcdc", "tail", "--snapshot", "--once", "--position=p", subject); !strings.Contains(output, want) {
			t.Fatalf("the snapshot of %s is %s", subject, output)
		}
	}

	// A background refresh has flexcdc's privileges, not those of who scheduled it.
	definer.Exec("CALL flexviews.set_option(" + salesID + ", 'target_lag', 0)")
	root.Exec("UPDATE shop.orders SET amount = 30")
	definer.Await("1", "SELECT last_error LIKE '%denied%' FROM flexviews.mview_status WHERE mview_name = 'sales'")
	grant(t, root, "Refreshing in the background")
	kit.CDC.Start()
	reader.Await("c 30 30", "SELECT * FROM reports.sales")
	root.Exec("TRUNCATE shop.orders")
	reader.Await("c NULL NULL", "SELECT * FROM reports.sales")

	kit.CDC.Stop()
	root.Exec("GRANT CREATE TEMPORARY TABLES ON flexviews.* TO installer; GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP ON reports.* TO installer")
	kit.Client(uninstallScript(t, schemaname.Default), "--user=installer")
	root.Want("history", "SELECT table_name FROM information_schema.tables WHERE table_schema IN ('reports', 'flexviews')")
}

func TestNoOneButAnAdministratorReachesTheInstall(t *testing.T) {
	kit, root := managed(t)
	kit.Convert("CREATE MATERIALIZED VIEW reports.sales AS " + sales + ";")
	grant(t, root, "Reading")
	root.Exec("GRANT ALL ON shop.* TO stranger; GRANT ALL ON reports.* TO stranger; GRANT EXECUTE ON flexviews.* TO caller")
	root.Want("INVOKER", `SELECT security_type FROM information_schema.routines WHERE routine_schema = 'flexviews'
		UNION SELECT security_type FROM information_schema.views WHERE table_schema = 'flexviews'`)
	id := root.Text("SELECT " + salesID)
	attempts := []string{
		"CALL flexviews.create('reports', 'mine', 'COMPLETE')",
		"CALL flexviews.create_mvlog('shop', 'orders')",
		"CALL flexviews.set_definition(" + id + ", 'SELECT 1')",
		"CALL flexviews.set_option(" + id + ", 'target_lag', 0)",
		"CALL flexviews.refresh(" + id + ", 'BOTH', NULL)",
		"CALL flexviews.drop(" + id + ")",
		"CALL flexviews._run('SELECT * FROM mview')",
		"SELECT flexviews.get_sql(" + id + ")",
		"UPDATE flexviews.mview_option SET target_lag = 0",
	}
	for _, table := range root.Column("SHOW TABLES FROM flexviews") {
		attempts = append(attempts, "SELECT * FROM flexviews.`"+table+"`")
	}
	for _, user := range []string{"reader", "stranger", "caller"} {
		s := kit.SessionAs(user, "", "")
		for _, attempt := range attempts {
			if err := s.Try(attempt); err == nil {
				t.Errorf("%s may %s", user, attempt)
			}
		}
	}
	kit.SessionAs("reader", "", "").Fails("denied", "SELECT * FROM shop.orders")

	// Nor does an administrator get at a table that is not granted to them.
	root.Exec("CREATE TABLE t.secret (id INT PRIMARY KEY)")
	definer := kit.SessionAs("definer", "", "")
	definer.Exec("CALL flexviews.create('reports', 'leak', 'COMPLETE'); SET @leak = LAST_INSERT_ID()")
	definer.Fails("denied", "CALL flexviews.set_definition(@leak, 'SELECT * FROM t.secret'); CALL flexviews.enable(@leak)")
	root.Want("leak DISABLED NULL; sales ENABLED NULL", "SELECT mview_name, state, target_lag FROM flexviews.mview_status ORDER BY 1")
}
