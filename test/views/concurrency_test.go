package views_test

import (
	"fmt"
	"testing"

	"flexviews/internal/testkit"
)

const gated = "SELECT i.kind, SUM(t.gate(s.qty)) AS qty, MAX(s.qty) AS most FROM sale s JOIN item i ON i.id = s.item_id GROUP BY i.kind"

func TestWritersGoOnWhileTablesAreRead(t *testing.T) {
	s := newShop(t)
	s.gate()
	s.create("mv", gated)
	s.createComplete("whole", gated)
	s.Exec("SET innodb_lock_wait_timeout = 1")
	for i, statement := range []string{
		call("refresh", "mv", "'BOTH', NULL"), call("refresh", "mv", "'COMPLETE', NULL"), call("refresh", "whole", "NULL, NULL"), call("invalidate", "whole"),
	} {
		s.Exec("UPDATE item SET kind = CONCAT(kind, 'x'); CREATE TABLE before_ AS " + byKind + "; DO GET_LOCK('gate', 0)")
		_, done := s.other().inBackground(statement)
		s.awaitGate()
		s.Exec("UPDATE sale SET qty = qty + 1; UPDATE item SET kind = CONCAT(kind, 'y'); INSERT INTO sale VALUES (?, 1, 1); DO RELEASE_LOCK('gate')", 10+i)
		testkit.Must(t, <-done)
		if i < 2 {
			s.Equal("mv", "SELECT * FROM before_")
		}
		s.Exec("DROP TABLE before_")
	}
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestARefreshDoesNotWaitForAnOpenWriter(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.Exec("UPDATE item SET kind = 'oat' WHERE id = 1; INSERT INTO sale VALUES (4, 2, 9); SET innodb_lock_wait_timeout = 1")
	s.other().Exec("BEGIN; UPDATE sale SET qty = 0; UPDATE item SET kind = 'open'")
	s.refreshed("mv", byKind, "INCREMENTAL")
	s.Exec(call("refresh", "mv", "'COMPLETE', NULL") + ";" + call("verify", "mv"))
}

func TestRefreshesOfOneViewAtOnce(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	var results []<-chan error
	for session, mode := range []string{"BOTH", "BOTH", "COMPUTE", "APPLY"} {
		var script string
		for i := range 15 {
			script += fmt.Sprintf("INSERT INTO sale VALUES (%d, %d, %d);%s;", 100*(session+1)+i, 1+i%2, i, call("refresh", "mv", "'"+mode+"', NULL"))
		}
		_, done := s.other().inBackground(script)
		results = append(results, done)
	}
	for _, done := range results {
		testkit.Must(t, <-done)
	}
	s.refreshed("mv", byKind, "INCREMENTAL")
}

// killMidApply interrupts a refresh that has written its side tables and waits for the view's own.
func killMidApply(t *testing.T, s shop) shop {
	t.Helper()
	s.create("mv", byKind)
	s.Exec("DELETE FROM sale WHERE id = 2; BEGIN; SELECT COUNT(*) FROM mv FOR UPDATE")
	victim := s.other()
	victim.Exec("SET time_zone = '+03:00'")
	connection, done := victim.inBackground(call("refresh", "mv", "'BOTH', NULL"))
	s.awaitStatement(connection, "%`t`.`mv`%")
	s.Exec("KILL QUERY ?", connection)
	testkit.WantError(t, <-done, "interrupted")
	s.Exec("COMMIT")
	return victim
}

func TestAKilledRefreshIsUndoneByTheNextCall(t *testing.T) {
	s := newShop(t)
	victim := killMidApply(t, s)
	victim.refreshed("mv", byKind, "INCREMENTAL")
	victim.Want("+03:00", "SELECT @@time_zone")
	s.Exec("DELETE FROM sale WHERE id = 1")
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestHalfARefreshThatGetsCommittedIsMended(t *testing.T) {
	s := newShop(t)
	victim := killMidApply(t, s)
	victim.Exec("COMMIT")
	victim.Close()
	s.Exec(call("refresh", "mv", "'BOTH', NULL") + "; DELETE FROM sale WHERE id = 1")
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestASwapThatWasCutShortIsSettled(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	// After its RENAME, the rebuild waits for this lock before it can write its bookmark.
	s.Exec("INSERT INTO sale VALUES (4, 2, 50); BEGIN; SELECT COUNT(*) FROM flexviews.mview_history FOR UPDATE")
	connection, done := s.other().inBackground(call("refresh", "mv", "'COMPLETE', NULL"))
	s.other().awaitStatement(connection, "REPLACE INTO mview_history%")
	s.Exec("KILL ?", connection)
	testkit.WantError(t, <-done)
	s.Exec("COMMIT; INSERT INTO sale VALUES (5, 2, 1)")
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestWithoutFlexcdcARefreshFailsAndSaysSo(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.kit.CDC.Kill()
	s.Exec("INSERT INTO sale VALUES (4, 2, 50)")
	s.Fails("flexcdc", call("refresh", "mv", "'BOTH', NULL"))
	s.Want("1", status("last_error LIKE '%flexcdc%'", "mv"))
	s.kit.CDC.Start()
	s.refreshed("mv", byKind, "INCREMENTAL")
}
