// Package capture_test runs flexcdc against real servers, and looks at the logs and the views that come of it.
package capture_test

import (
	"fmt"
	"strings"
	"testing"

	"flexviews/internal/sqltext"
	"flexviews/internal/testkit"
)

// session is a root session that knows the install.
type session struct {
	*testkit.Session
	t testing.TB
}

func open(t testing.TB, kit *testkit.Kit) session { return session{kit.Session(), t} }

// start gives a test the shared server, an install and a flexcdc.
func start(t testing.TB, cdcFlags ...string) (*testkit.Kit, session) {
	kit := testkit.New(t, cdcFlags...)
	return kit, open(t, kit)
}

// startPrivate is start on a server of the test's own.
func startPrivate(t testing.TB, serverFlags ...string) (*testkit.Kit, session) {
	kit := testkit.Private(t, serverFlags...)
	kit.Install("flexviews")
	kit.CDC = kit.StartCDC()
	return kit, open(t, kit)
}

// withGTIDs adds to a server's flags those that make MySQL number its transactions, as MariaDB always does.
func withGTIDs(flags ...string) []string {
	if testkit.MariaDB() {
		return flags
	}
	return append(flags, "--gtid-mode=ON", "--enforce-gtid-consistency=ON")
}

// sync waits until all that was committed is logged.
func (s session) sync() int64 {
	s.t.Helper()
	s.Exec("CALL flexviews.current_uow(@uow)")
	return s.Int("SELECT @uow")
}

// log starts a log for a table in t, waits for flexcdc to know of it, and returns its quoted name.
func (s session) log(table string) string {
	s.t.Helper()
	s.Exec("CALL flexviews.create_mvlog('t', ?)", table)
	s.sync()
	return s.logOf(table)
}

func (s session) logOf(table string) string {
	s.t.Helper()
	return sqltext.Name("flexviews", s.Text("SELECT mvlog_name FROM flexviews.mvlogs WHERE table_schema = 't' AND table_name = ?", table))
}

// gapsAfter lists, as in "a ROWS; b COLUMN x", the gaps after a uow_id that can rebuild a view.
func (s session) gapsAfter(uow int64) string {
	s.t.Helper()
	s.sync()
	return s.Text(`SELECT DISTINCT TRIM(CONCAT(table_name, ' ', kind, ' ', column_name)) AS gap FROM flexviews.mvlog_gaps JOIN flexviews.mvlogs USING (log_id)
		WHERE uow_id > ? AND kind <> 'KEY' ORDER BY gap`, uow)
}

func (s session) wantGaps(want string, after int64) {
	s.t.Helper()
	if got := s.gapsAfter(after); got != want {
		s.t.Fatalf("gaps are %q, want %q: %s", got, want, s.Text("SELECT reason FROM flexviews.mvlog_gaps WHERE uow_id > ?", after))
	}
}

// wantEachOnce checks that the log of a table that was only inserted into has each id once, and no gap.
func (s session) wantEachOnce(table string, rows int) {
	s.t.Helper()
	s.wantGaps("", 0)
	s.Want(fmt.Sprint(rows), "SELECT COUNT(*) FROM "+table)
	s.Want(fmt.Sprint(rows, rows, rows, rows), "SELECT COUNT(*), COUNT(DISTINCT l.id), COUNT(DISTINCT fv$gsn), COUNT(t.id) FROM "+s.logOf(table)+" l LEFT JOIN "+table+" t USING (id)")
	s.Want("0", "SELECT COUNT(*) FROM "+s.logOf(table)+" l WHERE uow_id NOT IN (SELECT uow_id FROM flexviews.mview_uow)")
}

// numbers is a derived table n with the column i, from first on.
func numbers(first, count int) string {
	const digits = "(SELECT 0 d UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4 UNION ALL " +
		"SELECT 5 UNION ALL SELECT 6 UNION ALL SELECT 7 UNION ALL SELECT 8 UNION ALL SELECT 9)"
	var sum, from []string
	for unit := 1; unit < count || unit == 1; unit *= 10 {
		sum, from = append(sum, fmt.Sprintf("d%[1]d.d * %[1]d", unit)), append(from, fmt.Sprintf("%s d%d", digits, unit))
	}
	return fmt.Sprintf("(SELECT %d + %s AS i FROM %s WHERE %[2]s < %[4]d) n", first, strings.Join(sum, " + "), strings.Join(from, ", "), count)
}

// view defines and enables t.mv over one table, with these expressions as its columns.
func (s session) view(table string, columns ...string) {
	s.t.Helper()
	s.Exec("CALL flexviews.create_mvlog('t', ?); CALL flexviews.create('t', 'mv', 'INCREMENTAL'); SET @mv = LAST_INSERT_ID()", table)
	s.Exec("CALL flexviews.add_table(@mv, 't', ?, 'x', NULL)", table)
	for _, column := range columns {
		s.Exec("CALL flexviews.add_expr(@mv, 'COLUMN', ?, ?)", column, column)
	}
	s.Exec("CALL flexviews.enable(@mv)")
}

const refresh = "CALL flexviews.refresh(flexviews.get_id('t', 'mv'), 'BOTH', NULL)"

// wantView refreshes t.mv, and checks its rows, how they were got, and that the reason holds a text.
func (s session) wantView(query, method, reason string) {
	s.t.Helper()
	s.Exec(refresh)
	s.Equal("t.mv", query)
	status := s.Rows("SELECT last_method, last_reason FROM flexviews.mview_status WHERE mview_name = 'mv'")[0]
	if status[0] != method || !strings.Contains(status[1], reason) {
		s.t.Fatalf("the refresh was %q, want %s with %q", status, method, reason)
	}
}

// wantUncapturable checks that t.mv is right though its table is a gap at every watermark, for a reason with this text.
func (s session) wantUncapturable(query, reason string) {
	s.t.Helper()
	s.wantView(query, "REBUILD", "")
	s.Want("1", "SELECT reason LIKE ? FROM flexviews.mvlog_gaps ORDER BY uow_id DESC LIMIT 1", "%"+reason+"%")
}

// by chooses by the family of the server.
func by[T any](mysql, mariaDB T) T {
	if testkit.MariaDB() {
		return mariaDB
	}
	return mysql
}
