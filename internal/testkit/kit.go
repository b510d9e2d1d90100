// Package testkit gives a test a real server with an install and a running flexcdc. FLEXVIEWS_SERVER chooses the kind of
// server. No TestMain is needed: servers and programs end with the test binary.
//
//	kit := testkit.New(t)
//	s := kit.Session()
//	s.Exec("CREATE TABLE a (id INT PRIMARY KEY)")
//	kit.Convert("CREATE MATERIALIZED VIEW mv AS SELECT COUNT(*) AS n FROM a;")
//	s.Equal("mv", "SELECT COUNT(*) AS n FROM a")
package testkit

import (
	"context"
	"os/exec"
	"sync"
	"testing"
	"time"

	"flexviews/internal/render"
	"flexviews/internal/sqltext"
	"flexviews/internal/testserver"
	schemaname "flexviews/schema-name-rewrite"
)

// Database is the empty schema that a test's tables go in, and its sessions' default.
const Database = "t"

// Patience is how long a test waits for something that must happen.
const Patience = 60 * time.Second

var (
	sharedServer = sync.OnceValues(func() (*testserver.Server, error) {
		return testserver.Start(context.Background(), testserver.Options{})
	})
	sharedInUse sync.Mutex
)

// Kit is one test's server. Its methods fail the test on an error.
type Kit struct {
	Server *testserver.Server
	CDC    *Program // the flexcdc that New started

	t testing.TB
}

// New returns the package's shared server with a fresh install in flexviews, and flexcdc started with the given flags.
func New(t testing.TB, cdcFlags ...string) *Kit {
	t.Helper()
	k := Shared(t)
	k.Install(schemaname.Default)
	k.CDC = k.StartCDC(cdcFlags...)
	return k
}

// Shared returns the package's shared server with nothing on it but Database. Tests take turns on it, so a test that
// holds it must not ask again in a subtest. A test that changes a global variable or an account undoes that itself.
func Shared(t testing.TB) *Kit {
	t.Helper()
	server, err := sharedServer()
	Must(t, err)
	sharedInUse.Lock()
	t.Cleanup(sharedInUse.Unlock)
	k := &Kit{Server: server, t: t}
	k.reset()
	return k
}

// Private returns a server for this test alone, with nothing on it but Database. The flags are mysqld's.
func Private(t testing.TB, flags ...string) *Kit {
	t.Helper()
	server, err := testserver.Start(t.Context(), testserver.Options{Flags: flags})
	Must(t, err)
	t.Cleanup(server.Close)
	k := &Kit{Server: server, t: t}
	k.reset()
	return k
}

// Kind returns the kind of server that this run tests.
var Kind = sync.OnceValue(func() testserver.Kind { return testserver.DefaultKind(context.Background()) })

// MariaDB reports whether this run tests MariaDB.
func MariaDB() bool { return Kind() == testserver.MariaDB }

// For returns the same server for a subtest.
func (k *Kit) For(t testing.TB) *Kit { return &Kit{Server: k.Server, CDC: k.CDC, t: t} }

// reset ends what an earlier test left running, and drops its schemas.
func (k *Kit) reset() {
	k.t.Helper()
	s := k.SessionAs("root", "", "")
	defer s.Close()
	const others = "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND user NOT IN ('system user', 'event_scheduler')"
	Eventually(k.t, "earlier sessions end", func() bool {
		ids := s.Column(others)
		for _, id := range ids {
			_ = s.Try("KILL " + id) // it may have ended by itself
		}
		return len(ids) == 0
	})
	for _, row := range s.Rows("XA RECOVER") {
		s.Exec("XA ROLLBACK " + xid(k.t, row))
	}
	s.Exec("SET foreign_key_checks = 0")
	for _, schema := range s.Column("SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')") {
		s.Exec("DROP DATABASE " + sqltext.Name(schema))
	}
	s.Exec("CREATE DATABASE " + Database + " CHARACTER SET utf8mb4")
}

// Install renders the install script and runs it in the server's own client, to which the flags go.
func (k *Kit) Install(schema schemaname.Name, clientFlags ...string) {
	k.t.Helper()
	k.Client(InstallScript(k.t, schema), clientFlags...)
}

// InstallScript returns what fvgen prints for a schema.
func InstallScript(t testing.TB, schema schemaname.Name) string {
	t.Helper()
	install, err := render.Load(schema)
	Must(t, err)
	script, err := install.Script()
	Must(t, err)
	return script
}

// Client runs a script in the server's own client and returns the output.
func (k *Kit) Client(script string, flags ...string) string {
	k.t.Helper()
	output, err := k.Server.Client(k.t.Context(), script, flags...)
	Must(k.t, err)
	return output
}

// Convert pipes statements such as CREATE MATERIALIZED VIEW through fvgen convert into the client.
func (k *Kit) Convert(script string, fvgenFlags ...string) {
	k.t.Helper()
	calls, err := Run(k.t, script, "fvgen", append([]string{"convert", "--database=" + Database}, fvgenFlags...)...)
	Must(k.t, err)
	k.Client(calls, Database)
}

// Binary returns the path of fvgen or flexcdc, built from this checkout.
func Binary(t testing.TB, program string) string {
	t.Helper()
	path, err := testserver.Build(t.Context(), program)
	Must(t, err)
	return path
}

// Run runs fvgen or flexcdc to its end and returns its standard output. An error holds its standard error, and wraps an
// *exec.ExitError.
func Run(t testing.TB, stdin, program string, args ...string) (string, error) {
	t.Helper()
	path := Binary(t, program)
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	return testserver.Output(exec.CommandContext(ctx, path, args...), stdin)
}
