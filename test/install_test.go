package test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/api"
	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

// inventory lists every table and routine of a schema.
func inventory(s *testkit.Session, schema string) string {
	return s.Text("SELECT table_name FROM information_schema.tables WHERE table_schema = ? ORDER BY 1", schema) +
		s.Text("SELECT routine_type, routine_name, routine_comment FROM information_schema.routines WHERE routine_schema = ? ORDER BY 1, 2", schema)
}

// refused runs a script that must be refused: once in a client that stops at the first error, and once in a client that
// goes on, as under source at the prompt.
func refused(t *testing.T, kit *testkit.Kit, script, reason string, clientFlags ...string) {
	t.Helper()
	_, err := kit.Server.Client(t.Context(), script, clientFlags...)
	testkit.WantError(t, err, reason)
	output, _ := kit.Server.Client(t.Context(), script+"START TRANSACTION; CREATE TEMPORARY TABLE t.z (id INT PRIMARY KEY); SELECT COUNT(*) + 42 FROM t.z;\n",
		append(clientFlags, "--force", "--skip-column-names")...)
	if !strings.HasSuffix(output, "42\n") {
		t.Fatalf("the session cannot write after a refusal: %q", output)
	}
}

func TestSourceLeavesTheSessionAsItWas(t *testing.T) {
	kit := testkit.Shared(t)
	path := filepath.Join(t.TempDir(), "install.sql")
	testkit.Must(t, os.WriteFile(path, []byte(testkit.InstallScript(t, schemaname.Default)), 0o600))
	const show = "SELECT @@sql_mode, @@character_set_client, @@collation_connection, @@autocommit, DATABASE();\n"
	flags := []string{"--skip-column-names", testkit.Database}
	if strings.HasPrefix(string(testkit.Kind()), "mysql-9") {
		flags = append(flags, "--commands")
	}
	kit.Session().Exec("CREATE DATABASE flexviews CHARACTER SET latin1")
	output := kit.Client("SET NAMES latin1; SET autocommit = 0, sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES';\n"+show+"source "+path+"\n"+show, flags...)
	if lines := strings.Split(strings.TrimSpace(output), "\n"); len(lines) != 2 || lines[0] != lines[1] {
		t.Fatalf("the settings before and after differ, or the script printed something:\n%s", output)
	}
	kit.Session().Want("utf8mb4_bin", "SELECT DISTINCT database_collation FROM information_schema.routines WHERE routine_schema = 'flexviews'")
}

func TestAnOlderScriptRefusesANewerCatalog(t *testing.T) {
	kit := testkit.Shared(t)
	kit.Install(schemaname.Default)
	s := kit.Session()
	s.Exec("UPDATE flexviews.catalog_format SET version = 999; ALTER PROCEDURE flexviews.current_uow COMMENT 'newer'")
	before := inventory(s, "flexviews")
	refused(t, kit, testkit.InstallScript(t, schemaname.Default), "the catalog has format 999")
	s.Want("999", "SELECT version FROM flexviews.catalog_format")
	if inventory(s, "flexviews") != before {
		t.Fatal("the refused script changed the install")
	}
}

func TestInstallRefusesASchemaThatHoldsOtherThings(t *testing.T) {
	kit := testkit.Shared(t)
	s := kit.Session()
	s.Exec("CREATE PROCEDURE t.current_uow() COMMENT 'the application''s' DO 1")
	before := inventory(s, "t")
	refused(t, kit, testkit.InstallScript(t, "t"), "the schema holds other things")
	if inventory(s, "t") != before {
		t.Fatal("the refused script changed the schema")
	}
}

func TestInstallSaysFirstThatItNeedsTrust(t *testing.T) {
	kit := testkit.Shared(t)
	s := kit.Session()
	s.Exec("CREATE USER plain@'127.0.0.1'; GRANT ALL ON flexviews.* TO plain@'127.0.0.1'; GRANT ALL ON t.* TO plain@'127.0.0.1'; CREATE ROLE idle")
	defer s.Exec("DROP USER plain@'127.0.0.1'; DROP ROLE idle")
	script := testkit.InstallScript(t, schemaname.Default)
	refused(t, kit, script, "log_bin_trust_function_creators=ON", "--user=plain")
	s.Want("", "SHOW DATABASES LIKE 'flexviews'")

	// Under a role only trying tells, and an install that is there must come through that.
	kit.Install(schemaname.Default)
	before := inventory(s, "flexviews")
	s.Exec("GRANT idle TO plain@'127.0.0.1'")
	refused(t, kit, "SET ROLE idle;\n"+script, "log_bin_trust_function_creators", "--user=plain")
	if inventory(s, "flexviews") != before {
		t.Fatal("the refused script changed the install")
	}
}

const totals = "SELECT k, SUM(v) AS total, MIN(v) AS lowest FROM t.a GROUP BY k"

// sampleTable makes the table that totals reads.
func sampleTable(s *testkit.Session) {
	s.Exec("CREATE TABLE t.a (id INT AUTO_INCREMENT PRIMARY KEY, k INT, v INT); INSERT INTO t.a (k, v) VALUES (1, 10), (1, 20), (2, 5)")
}

func TestInstallsUnderOddNamesShareAServer(t *testing.T) {
	kit := testkit.Shared(t)
	s := kit.Session()
	sampleTable(s)
	names := []schemaname.Name{"mv_meta", "select", "a`b'c\"d\\e f.g", ";; -- /* ? #%", "größe 表", schemaname.Name(strings.Repeat("n", 64))}
	var feeders []*testkit.Program
	for i, name := range names {
		script := testkit.InstallScript(t, name)
		if strings.Contains(strings.ToLower(script), "flexviews") {
			t.Fatalf("the script for %s mentions flexviews", name)
		}
		kit.Client(script)
		feeders = append(feeders, kit.StartCDC("--schema="+string(name)))
		kit.Convert(fmt.Sprintf("CREATE MATERIALIZED VIEW mv%d AS %s;", i, totals), "--schema="+string(name))
	}
	s.Exec("DELETE FROM a WHERE v = 10; INSERT INTO a (k, v) VALUES (3, 7)")
	for i, name := range names {
		view := fmt.Sprint("mv", i)
		script, err := schemaname.Rewrite("CALL flexviews.refresh(flexviews.get_id('t', '"+view+"'), 'BOTH', NULL);\n"+
			"SELECT mview_name, last_method FROM flexviews.mview_status;", name)
		testkit.Must(t, err)
		if status := kit.Client(script, "--skip-column-names"); status != view+"\tINCREMENTAL\n" {
			t.Fatalf("the status in %s is %q", name, status)
		}
		s.Equal(view, totals)
		testkit.Must(t, api.New(kit.DB()).In(string(name)).RefreshAll(t.Context(), "BOTH", sql.Null[int64]{}))
		feeders[i].Stop()
		kit.Client(uninstallScript(t, name))
		s.Want("0", "SELECT COUNT(*) FROM information_schema.schemata WHERE schema_name = ?", string(name))
	}
	s.Want("a", "SHOW TABLES")
}

func TestInstallingAgainKeepsViewsAndPendingChanges(t *testing.T) {
	kit := testkit.New(t)
	s := kit.Session()
	sampleTable(s)
	kit.Convert("CREATE MATERIALIZED VIEW mv AS " + totals + ";")
	s.Exec("INSERT INTO a (k, v) VALUES (3, 7); SET @mv = flexviews.get_id('t', 'mv'); CALL flexviews.refresh(@mv, 'COMPUTE', NULL); DELETE FROM a WHERE v = 10")
	before := inventory(s, "flexviews")
	s.Exec("DROP PROCEDURE flexviews.refresh; CREATE PROCEDURE flexviews.refresh() COMMENT 'older' DO 1")
	kit.Install(schemaname.Default)
	if inventory(s, "flexviews") != before {
		t.Fatal("the second install differs from the first")
	}
	s.Exec("UPDATE a SET v = v + 1; CALL flexviews.refresh(@mv, 'BOTH', NULL)")
	s.Equal("mv", totals)
	s.Want("INCREMENTAL", "SELECT last_method FROM flexviews.mview_status")
}
