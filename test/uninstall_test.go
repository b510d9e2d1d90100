package test

import (
	"testing"

	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

func uninstallScript(t *testing.T, schema schemaname.Name) string {
	t.Helper()
	script, err := testkit.Run(t, "", "fvgen", "uninstall", "--schema="+string(schema))
	testkit.Must(t, err)
	return script
}

func TestUninstallRemovesWhatWeMadeAndNothingElse(t *testing.T) {
	kit := testkit.New(t)
	s := kit.Session()
	sampleTable(s)
	s.Exec(`CREATE TABLE target (id INT AUTO_INCREMENT PRIMARY KEY, dml_type TINYINT, k INT, total BIGINT, lowest INT);
		CREATE TABLE flexviews.mvlog_notes (id INT PRIMARY KEY); CREATE PROCEDURE flexviews.nightly() COMMENT 'theirs' DO 1`)
	kit.Convert(`CREATE MATERIALIZED VIEW fed INTO t.target AS ` + totals + `;
		CREATE MATERIALIZED VIEW stacked AS SELECT MAX(f.total) AS best FROM fed f;
		CREATE MATERIALIZED VIEW helped AS SELECT COUNT(*) AS n FROM (SELECT DISTINCT k FROM a) d;
		CREATE MATERIALIZED VIEW whole REFRESH COMPLETE AS SELECT * FROM a;`)
	s.Exec("CALL flexviews.disable(flexviews.get_id('t', 'whole')); CREATE TABLE whole (theirs INT PRIMARY KEY)")

	kit.Client(uninstallScript(t, schemaname.Default))
	s.Want("a; target; whole", "SHOW TABLES")
	s.Want("3 2", "SELECT COUNT(*), (SELECT COUNT(*) FROM target) FROM a")
	if left := inventory(s, "flexviews"); left != "mvlog_notes"+"PROCEDURE nightly theirs" {
		t.Fatalf("the schema still holds %s", left)
	}
}

func TestUninstallRefusesWhatItDoesNotKnow(t *testing.T) {
	kit := testkit.Shared(t)
	kit.Install(schemaname.Default)
	s := kit.Session()
	s.Exec("CREATE TABLE plan (id INT PRIMARY KEY); CREATE PROCEDURE refresh() DO 1; UPDATE flexviews.catalog_format SET version = 999")
	before := inventory(s, "t") + inventory(s, "flexviews")
	refused(t, kit, uninstallScript(t, "t"), "holds no install")
	refused(t, kit, uninstallScript(t, schemaname.Default), "format 999")
	if inventory(s, "t")+inventory(s, "flexviews") != before {
		t.Fatal("a refused script removed something")
	}
}
