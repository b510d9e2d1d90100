// Package views_test tests the routines that define, refresh and schedule views, as a user calls them.
package views_test

import (
	"fmt"
	"strings"
	"testing"

	"flexviews/internal/sqltext"
	"flexviews/internal/testkit"
)

const (
	shopTables = `
		CREATE TABLE item (id INT PRIMARY KEY, kind VARCHAR(20));
		CREATE TABLE sale (id INT PRIMARY KEY, item_id INT, qty INT, KEY (item_id));
		INSERT INTO item VALUES (1, 'tea'), (2, 'jam');
		INSERT INTO sale VALUES (1, 1, 10), (2, 1, 20), (3, 2, 5);
		CALL flexviews.create_mvlog('t', 'item');
		CALL flexviews.create_mvlog('t', 'sale')`
	byKind   = "SELECT i.kind, SUM(s.qty) AS qty, MAX(s.qty) AS most FROM sale s JOIN item i ON i.id = s.item_id GROUP BY i.kind"
	byItem   = "SELECT item_id, SUM(qty) AS qty FROM sale GROUP BY item_id"
	saleRows = "SELECT item_id, qty FROM sale"
)

// shop is a session on an install with two logged tables.
type shop struct {
	*testkit.Session
	kit *testkit.Kit
}

func newShop(t *testing.T, cdcFlags ...string) shop {
	t.Helper()
	kit := testkit.New(t, cdcFlags...)
	s := shop{kit.Session(), kit}
	s.Exec(shopTables)
	return s
}

// other opens another session.
func (s shop) other() shop { return shop{s.kit.Session(), s.kit} }

func id(view string) string { return "flexviews.get_id('t', " + sqltext.String(view) + ")" }

// call is a CALL of a routine on a view.
func call(routine, view string, arguments ...string) string {
	return "CALL flexviews." + routine + "(" + strings.Join(append([]string{id(view)}, arguments...), ", ") + ")"
}

func status(columns, view string) string {
	return "SELECT " + columns + " FROM flexviews.mview_status WHERE mview_name = " + sqltext.String(view)
}

func (s shop) create(view, query string) {
	s.kit.Convert(fmt.Sprintf("CREATE MATERIALIZED VIEW t.%s AS %s;", view, query))
}

func (s shop) createComplete(view, query string) {
	s.Exec("CALL flexviews.create('t', ?, 'COMPLETE')", view)
	s.Exec(call("set_definition", view, "?"), query)
	s.Exec(call("enable", view))
}

// define registers mv over the table sale, as s, with expressions given as "TYPE|expression|alias".
func (s shop) define(exprs ...string) {
	s.Exec("CALL flexviews.create('t', 'mv', 'INCREMENTAL')")
	s.Exec(call("add_table", "mv", "'t', 'sale', 's', NULL"))
	for _, expr := range exprs {
		parts := strings.SplitN(expr, "|", 3)
		s.Exec(call("add_expr", "mv", "?, ?, ?"), parts[0], parts[1], parts[2])
	}
}

// refreshed refreshes a view, which must then equal its query by the given method.
func (s shop) refreshed(view, query, method string) {
	s.Exec(call("refresh", view, "'BOTH', NULL"))
	s.Equal(view, query)
	s.Want(method, status("last_method", view))
}

func (s shop) uow() int64 {
	s.Exec("CALL flexviews.current_uow(@uow)")
	return s.Int("SELECT @uow")
}

// ownTables lists the tables that views have made in the install's schema.
func (s shop) ownTables() string {
	return s.Text("SELECT table_name FROM information_schema.tables WHERE table_schema = 'flexviews' AND table_name LIKE 'fv$%' ORDER BY 1")
}

// inBackground runs a statement on another session, and returns that session's id and where its result will come.
func (s shop) inBackground(statement string) (int64, <-chan error) {
	connection, done := s.Int("SELECT CONNECTION_ID()"), make(chan error, 1)
	go func() { done <- s.Try(statement) }()
	return connection, done
}

// awaitStatement waits until a connection runs a statement that is LIKE a pattern.
func (s shop) awaitStatement(connection int64, pattern string) {
	s.Await("1", "SELECT COUNT(*) FROM information_schema.processlist WHERE id = ? AND info LIKE ?", connection, pattern)
}

// gate makes a function t.gate(x) that gives x, but waits while this session holds the named lock "gate".
func (s shop) gate() {
	s.Exec("CREATE FUNCTION gate(x INT) RETURNS INT DETERMINISTIC NO SQL RETURN x + 0 * GET_LOCK('gate', 60) + 0 * RELEASE_LOCK('gate')")
}

// awaitGate waits until a connection stands at the gate, and returns its id.
func (s shop) awaitGate() int64 {
	const waiting = "FROM information_schema.processlist WHERE state = 'User lock' AND info LIKE '%gate%'"
	s.Await("1", "SELECT COUNT(*) > 0 "+waiting)
	return s.Int("SELECT MAX(id) " + waiting)
}
