package testkit

import (
	"database/sql"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/rowset"
)

var statementEnd = regexp.MustCompile(`(?m);[ \t\r]*$`)

// Session is one connection, which is never replaced silently. Only Try and Diff may be used off the test's goroutine:
// the other methods end the test on an error. Arguments fill ? on the client, so results are always the server's text.
type Session struct {
	*sql.Conn
	db *sql.DB
	t  testing.TB
}

// DB returns a pool for root with Database as its default.
func (k *Kit) DB() *sql.DB {
	k.t.Helper()
	return k.open("root", "", Database)
}

func (k *Kit) open(user, password, database string) *sql.DB {
	k.t.Helper()
	db, err := k.Server.Endpoint().Open(k.t.Context(), func(c *mysql.Config) {
		c.User, c.Passwd, c.DBName, c.MultiStatements, c.InterpolateParams = user, password, database, true, true
		c.ReadTimeout = 3 * Patience
	})
	Must(k.t, err)
	k.t.Cleanup(func() { _ = db.Close() })
	return db
}

// Session connects as root, with Database as the default.
func (k *Kit) Session() *Session {
	k.t.Helper()
	return k.SessionAs("root", "", Database)
}

// SessionAs connects as any account; the database may be empty.
func (k *Kit) SessionAs(user, password, database string) *Session {
	k.t.Helper()
	db := k.open(user, password, database)
	conn, err := db.Conn(k.t.Context())
	Must(k.t, err)
	s := &Session{Conn: conn, db: db, t: k.t}
	k.t.Cleanup(s.Close)
	return s
}

// Close disconnects. The end of the test does too.
func (s *Session) Close() {
	_ = s.Conn.Close()
	_ = s.db.Close()
}

// Try runs one statement or several, and returns the error.
func (s *Session) Try(statements string, args ...any) error {
	if _, err := s.ExecContext(s.t.Context(), statements, args...); err != nil {
		return &statementError{statements, err}
	}
	return nil
}

// Exec runs one statement or several.
func (s *Session) Exec(statements string, args ...any) {
	s.t.Helper()
	Must(s.t, s.Try(statements, args...))
}

// Script sends statements one by one. Each ends with a semicolon at the end of a line.
func (s *Session) Script(script string) {
	s.t.Helper()
	for _, statement := range statementEnd.Split(script, -1) {
		if strings.TrimSpace(statement) != "" {
			s.Exec(statement)
		}
	}
}

// Fails runs a statement that must fail with the given text in the server's message.
func (s *Session) Fails(message, statement string, args ...any) {
	s.t.Helper()
	_, err := s.ExecContext(s.t.Context(), statement, args...)
	if err == nil || !strings.Contains(err.Error(), message) {
		s.t.Fatalf("%s\ngot the error %v, want one with %q", statement, err, message)
	}
}

// Rows returns a query's rows, with the word NULL for a NULL.
func (s *Session) Rows(query string, args ...any) [][]string {
	s.t.Helper()
	set, err := rowset.Read(s.t.Context(), s.Conn, query, args...)
	if err != nil {
		s.t.Fatal(&statementError{query, err})
	}
	rows := make([][]string, len(set.Rows))
	for i, row := range set.Rows {
		rows[i] = row.Texts()
	}
	return rows
}

// Column returns a text for each row: its cells, joined by spaces.
func (s *Session) Column(query string, args ...any) []string {
	s.t.Helper()
	var texts []string
	for _, row := range s.Rows(query, args...) {
		texts = append(texts, strings.Join(row, " "))
	}
	return texts
}

// Text returns a whole result as in "1 a; 2 NULL", so a single value as itself.
func (s *Session) Text(query string, args ...any) string {
	s.t.Helper()
	return strings.Join(s.Column(query, args...), "; ")
}

// Int returns a query's single number.
func (s *Session) Int(query string, args ...any) int64 {
	s.t.Helper()
	n, err := strconv.ParseInt(s.Text(query, args...), 10, 64)
	if err != nil {
		s.t.Fatal(&statementError{query, err})
	}
	return n
}

// Want checks a query's Text.
func (s *Session) Want(want, query string, args ...any) {
	s.t.Helper()
	if got := s.Text(query, args...); got != want {
		s.t.Fatalf("%s\n got %q\nwant %q", query, got, want)
	}
}

// Await waits until a query's Text is as wanted.
func (s *Session) Await(want, query string, args ...any) {
	s.t.Helper()
	Eventually(s.t, fmt.Sprintf("%s gives %q", query, want), func() bool { return s.Text(query, args...) == want })
}

// Diff returns how a table differs from a query, in its columns' names or as a multiset of rows.
func (s *Session) Diff(table, query string) error {
	return rowset.Compare(s.t.Context(), s.Conn, table, query)
}

// Equal checks that a table holds exactly a query's result.
func (s *Session) Equal(table, query string) {
	s.t.Helper()
	Must(s.t, s.Diff(table, query))
}

type statementError struct {
	statement string
	cause     error
}

func (e *statementError) Error() string {
	return fmt.Sprintf("%v\nin: %.400s", e.cause, strings.TrimSpace(e.statement))
}

func (e *statementError) Unwrap() error { return e.cause }

// xid turns a row of XA RECOVER into the id as XA ROLLBACK takes it.
func xid(t testing.TB, row []string) string {
	split, err := strconv.Atoi(row[1])
	Must(t, err)
	return fmt.Sprintf("X'%x', X'%x', %s", row[3][:split], row[3][split:], row[0])
}
