package main

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/api"
	"flexviews/internal/connect"
	"flexviews/internal/rowset"
	"flexviews/internal/sqltext"
	"flexviews/internal/star"
	"flexviews/internal/testserver"
)

const (
	dataSchema    = "bench_star"
	installSchema = "bench_flexviews"
	catchUpLimit  = 10 * time.Minute
)

// rig is one server with one implementation. A step that fails panics with a failure, which attempt reports; the
// measurements then read as the plain sequence that they are.
type rig struct {
	ctx context.Context
	options
	*report
	endpoint connect.Endpoint
	foreign  bool // the implementation is another one, which its owner installed and started

	db      *sql.DB
	conn    *sql.Conn // the session of all that is timed
	api     api.Client
	cdc     *testserver.Process
	dir     string // holds the log of flexcdc
	removes func()
	schema  string // of the data in use
	nextID  int
}

type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// catch returns the failure of a step.
func catch(step func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	step()
	return nil
}

// attempt reports whether a step succeeded. If not, the run goes on and fails at its end.
func (r *rig) attempt(name string, step func()) bool {
	if r.ctx.Err() != nil {
		r.failures = context.Cause(r.ctx)
		return false
	}
	progress("%s", name)
	err := catch(step)
	if err != nil {
		progress("FAILED: %v", err)
		r.fail(fmt.Errorf("%s: %w", name, err))
	}
	return err == nil
}

func (r *rig) open() {
	r.db = must(r.endpoint.Open(r.ctx, func(c *mysql.Config) { c.InterpolateParams = true }))
	r.conn = must(r.db.Conn(r.ctx))
	r.api = api.OnConn(r.conn).In(r.install())
	r.describe()
}

func (r *rig) close() {
	r.stopCDC()
	if r.db != nil {
		_ = r.db.Close()
	}
	if r.removes != nil {
		r.removes()
	}
}

func (r *rig) install() string {
	if r.foreign {
		return api.Schema
	}
	return installSchema
}

// reset leaves the loaded rows, logs on their tables, no view, and capture caught up.
func (r *rig) reset() {
	if !r.foreign {
		r.stopCDC()
		r.exec("DROP DATABASE IF EXISTS " + installSchema)
	}
	r.use(dataSchema, r.rows)
	if !r.foreign {
		r.installOurs()
		r.startCDC()
	}
	r.log("mark", "fact", "dim_item", "dim_date")
}

// use makes a star schema of this size the session's default. One that is there already is trimmed back, not loaded again.
func (r *rig) use(schema string, rows int) {
	r.schema, r.nextID = schema, rows
	loaded := catch(func() {
		r.exec("USE " + schema)
		for event := range summaryTriggers { // left by a run that was interrupted
			r.exec("DROP TRIGGER IF EXISTS summary_" + event)
		}
		r.exec("DELETE FROM fact WHERE id >= ? AND EXISTS (SELECT 1 FROM loaded WHERE facts = ?)", rows, rows)
	}) == nil
	if !loaded || r.number("SELECT COUNT(*) FROM fact") != rows {
		progress("loading %d rows", rows)
		check(star.Load(r.ctx, r.conn, schema, rows))
		r.exec(fmt.Sprintf("CREATE TABLE loaded (facts INT PRIMARY KEY) SELECT %d AS facts", rows))
		r.exec("CREATE TABLE mark (id BIGINT PRIMARY KEY)")
	}
	if !r.foreign {
		for _, row := range r.read("SHOW TABLES WHERE `Tables_in_" + schema + "` REGEXP '^(mv|tmp)_'").Rows {
			r.exec("DROP TABLE " + sqltext.Name(row[0].String))
		}
	}
}

func (r *rig) log(tables ...string) {
	for _, table := range tables {
		if !must(r.api.GetMvlog(r.ctx, r.schema, table)).Valid {
			check(r.api.CreateMvlog(r.ctx, r.schema, table))
		}
	}
	r.catchUp()
}

func (r *rig) logOf(table string) string {
	return sqltext.Name(r.install(), must(r.api.GetMvlog(r.ctx, r.schema, table)).V)
}

// catchUp waits until capture has logged all that came before, in a way that suits any implementation.
func (r *rig) catchUp() { r.awaitMark(r.mark()) }

func (r *rig) mark() int64 {
	id := time.Now().UnixMicro()
	r.exec("INSERT INTO mark VALUES (?)", id)
	return id
}

func (r *rig) awaitMark(id int64) {
	query := "SELECT COUNT(*) FROM " + r.logOf("mark") + " WHERE id = ?"
	for start := time.Now(); r.number(query, id) == 0; time.Sleep(2 * time.Millisecond) {
		r.checkCDC()
		if time.Since(start) > catchUpLimit {
			check(fmt.Errorf("capture did not catch up in %v", catchUpLimit))
		}
	}
}

func (r *rig) exec(statement string, args ...any) {
	if _, err := r.conn.ExecContext(r.ctx, statement, args...); err != nil {
		check(fmt.Errorf("%w, in %.100s", err, statement))
	}
}

func (r *rig) read(query string, args ...any) rowset.Set {
	return must(rowset.Read(r.ctx, r.conn, query, args...))
}

func (r *rig) number(query string, args ...any) (n int) {
	check(r.conn.QueryRowContext(r.ctx, query, args...).Scan(&n))
	return n
}

// addFacts inserts new facts in one transaction, and returns the condition that selects them.
func (r *rig) addFacts(count int) string {
	r.exec(star.Insert("fact", r.nextID, count))
	return r.takeIDs(count)
}

func (r *rig) takeIDs(count int) string {
	r.nextID += count
	return fmt.Sprintf("f.id BETWEEN %d AND %d", r.nextID-count, r.nextID-1)
}

func (r *rig) selected(name string) bool { return r.views == nil || slices.Contains(r.views, name) }
