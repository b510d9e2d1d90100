package differential

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/convert"
	"flexviews/internal/rowset"
	"flexviews/internal/testkit"
	schemaname "flexviews/schema-name-rewrite"
)

var errWrongRows = errors.New("wrong rows")

// view is a materialized view, with its name in sql.
type view struct {
	table
	query     string
	expanded  string // the query over stored tables alone
	id        int64
	described bool // convert was given the server
}

// world is one round's tables and views.
type world struct {
	dice
	t             *testing.T
	kit           *testkit.Kit
	admin, oracle *testkit.Session
	writers       []*testkit.Session
	tables        []table
	views         []*view
	current       *view // the one being worked on
	killed        bool  // a refresh has been killed

	mutex   sync.Mutex
	journal []string // the set-up and the committed transactions, as a .case file has them
}

func newWorld(t *testing.T, kit *testkit.Kit, seed uint64) *world {
	t.Helper()
	kit = kit.For(t)
	w := &world{dice: newDice(seed), t: t, kit: kit, admin: kit.Session(), oracle: kit.Session(), journal: []string{"--- setup"}}
	w.writers = []*testkit.Session{kit.Session(), kit.Session(), kit.Session()}
	w.oracle.Exec("SET group_concat_max_len = 1 << 24")
	for i := range 3 {
		stored, create := newTable(w.dice, fmt.Sprint("t", i))
		fill := "INSERT IGNORE INTO " + stored.sql + " VALUES " + w.rowsOf(stored, 1+w.IntN(2*tableRows))
		w.admin.Exec("DROP TABLE IF EXISTS " + stored.sql + "; " + create + "; " + fill)
		w.tables, w.journal = append(w.tables, stored), append(w.journal, create+";", fill+";")
	}
	return w
}

// optimizerSettings are two ways to plan a query. Under each, a server answers some queries wrongly: MariaDB's subquery
// cache, for one, confuses values that are equal but spelt differently.
func optimizerSettings() []string {
	const plain = "semijoin=off,materialization=off,derived_merge=off,"
	if testkit.MariaDB() {
		return []string{"default", plain + "subquery_cache=off,exists_to_in=off,split_materialized=off," +
			"condition_pushdown_for_derived=off,condition_pushdown_for_subquery=off,condition_pushdown_from_having=off"}
	}
	return []string{"default", plain + "derived_condition_pushdown=off"}
}

// close drops the views, so that the next round can use the same install.
func (w *world) close() {
	for _, v := range slices.Backward(w.views) {
		w.admin.Exec("CALL flexviews.drop_if_exists(?, ?)", testkit.Database, v.sql)
	}
}

// invent returns a new view that the server can answer. It may read earlier views.
func (w *world) invent() *view {
	sources := slices.Concat(w.tables, w.tables)
	for _, v := range w.views[max(0, len(w.views)-2):] {
		if v.rows < maxRows && len(v.expanded) < 1000 && !strings.HasPrefix(v.query, "WITH") {
			sources = append(sources, v.table)
		}
	}
	q := randomQuery(w.dice, sources)
	v := &view{table: q, query: q.sql, expanded: q.sql, described: w.oneIn(2)}
	v.sql = fmt.Sprint("mv", len(w.views))
	for _, earlier := range w.views {
		v.expanded = strings.ReplaceAll(v.expanded, earlier.sql+" ", "("+earlier.expanded+") ")
	}
	if _, err := w.answer(v); err != nil { // the grammar is a little wider than each server's
		w.t.Logf("the server rejects %s: %v", v.query, err)
		return w.invent()
	}
	return v
}

// create defines and enables a view through convert.
func (w *world) create(v *view) error {
	options := convert.Options{Schema: schemaname.Default, Database: testkit.Database}
	if v.described {
		options.Server = w.kit.DB()
		defer options.Server.Close()
	}
	w.views, w.current = append(w.views, v), v
	calls, err := convert.Script(w.t.Context(), []byte("CREATE MATERIALIZED VIEW "+v.sql+" AS "+v.query), options)
	if err == nil {
		err = w.try(w.admin, calls)
	}
	if err == nil {
		v.id = w.admin.Int("SELECT flexviews.get_id(?, ?)", testkit.Database, v.sql)
	}
	return err
}

func isDeadlock(err error) bool {
	const deadlock = 1213
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && failure.Number == deadlock
}

// try calls routines. Only the read of a keyless table takes locks, so only then is a lost deadlock no fault.
func (w *world) try(s *testkit.Session, statements string) error {
	for {
		if err := s.Try(statements); !isDeadlock(err) || !slices.ContainsFunc(w.tables, func(t table) bool { return !t.keyed }) {
			return err
		}
	}
}

func (w *world) read(v *view, query string) (rowset.Set, error) {
	set, err := rowset.Read(w.t.Context(), w.oracle.Conn, query)
	for _, row := range set.Rows {
		for i := range min(len(row), len(v.columns)) {
			if v.columns[i].kind == someText {
				row[i].String = fold(row[i].String)
			}
		}
	}
	return set, err
}

// answers are the server's results for one query and one moment, under each of optimizerSettings.
type answers []rowset.Set

func (w *world) answer(v *view) (all answers, err error) {
	for _, setting := range optimizerSettings() {
		w.oracle.Exec("SET optimizer_switch = ?", setting)
		rows, failure := w.read(v, v.expanded)
		all, err = append(all, rows), errors.Join(err, failure)
	}
	return all, err
}

// holds checks that a view equals one of the answers. Nearly always they are the same.
func (w *world) holds(v *view, wanted answers) error {
	got, err := w.read(v, "SELECT * FROM "+v.sql)
	if err != nil {
		return err
	}
	if !slices.Equal(got.Columns, wanted[0].Columns) {
		return fmt.Errorf("%s has the columns %q, not %q", v.sql, got.Columns, wanted[0].Columns)
	}
	for _, want := range wanted {
		if err = rowset.Diff(got, want); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w in %s: %w", errWrongRows, v.sql, err)
}

// transact runs a random transaction on some of the tables. It may roll back, or lose a deadlock.
func (w *world) transact(d dice, s *testkit.Session, tables []table) error {
	text := "BEGIN;\n"
	for range 1 + d.IntN(3) {
		text += d.change(pick(d, tables)) + ";\n"
	}
	err := s.Try(text)
	if isDeadlock(err) || err == nil && d.oneIn(8) {
		return s.Try("ROLLBACK")
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.journal = append(w.journal, text+"COMMIT;")
	return errors.Join(err, s.Try("COMMIT"))
}

// someTables leaves some tables quiet at times, since a refresh reads those another way.
func (w *world) someTables() []table {
	if i := w.IntN(2 * len(w.tables)); i < len(w.tables) {
		return w.tables[i : i+1]
	}
	return w.tables
}

// write commits a few transactions.
func (w *world) write() (err error) {
	tables := w.someTables()
	for range 1 + w.IntN(6) {
		err = errors.Join(err, w.transact(w.dice, w.writers[0], tables))
	}
	return err
}

// underWrites runs an action while all writers write. They stop short of the backlog at which a refresh may rebuild.
func (w *world) underWrites(action func() error) error {
	const pace, most = 8 * time.Millisecond, 150
	done, failures, tables := make(chan struct{}), make([]error, len(w.writers)), w.someTables()
	var group sync.WaitGroup
	for i, s := range w.writers {
		d := newDice(w.Uint64())
		group.Go(func() {
			tick := time.Tick(pace)
			for n := 0; n < most && failures[i] == nil; n++ {
				failures[i] = w.transact(d, s, tables)
				select {
				case <-done:
					return
				case <-tick:
				}
			}
		})
	}
	err := action()
	close(done)
	group.Wait()
	return errors.Join(append(failures, err)...)
}
