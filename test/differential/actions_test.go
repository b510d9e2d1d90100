package differential

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"flexviews/internal/testkit"
)

// action does something to a view. A fault in a computed change stays in the view, so settle finds it afterwards.
type action struct {
	name string
	run  func(w *world, v *view) error
}

var (
	quietRefresh = action{"refresh", func(w *world, _ *view) error { return w.write() }}
	busyRefresh  = action{"refresh under writes", (*world).refreshUnderWrites}
	allActions   = []action{
		quietRefresh, busyRefresh, busyRefresh,
		{"refresh to a chosen uow_id", (*world).refreshToMark},
		{"COMPUTE, then APPLY in parts", (*world).computeThenApply},
		{"refresh_all to a chosen uow_id", (*world).refreshAllToMark},
		{"two refreshes at once", (*world).refreshTwice},
		{"verify under writes", (*world).verify},
		{"kill flexcdc", (*world).killCapture},
		{"KILL QUERY", func(w *world, v *view) error { return w.killRefresh(v, "QUERY") }},
		{"KILL CONNECTION", func(w *world, v *view) error { return w.killRefresh(v, "CONNECTION") }},
	}
)

func call(v *view, mode, uow string) string {
	return fmt.Sprintf("CALL flexviews.refresh(%d, '%s', %s)", v.id, mode, uow)
}

// refresh fails if the view, or any other, has been rebuilt since it was enabled, unless a kill made that necessary.
func (w *world) refresh(statement string) error {
	if err := w.try(w.admin, statement); err != nil {
		return err
	}
	rebuilt := w.admin.Text(`
		SELECT mview_id, reason FROM flexviews.mview_history
		WHERE method = 'REBUILD' AND reason NOT LIKE 'enabled%' AND NOT (? AND reason LIKE '%interrupted%') AND mview_id >= ?`, w.killed, w.views[0].id)
	if rebuilt != "" {
		return fmt.Errorf("a refresh was not incremental: view %s", rebuilt)
	}
	return nil
}

// settle refreshes a view with the writers stopped, and compares it with its query.
func (w *world) settle(v *view) error {
	if err := w.refresh(call(v, "BOTH", "NULL")); err != nil {
		return err
	}
	want, err := w.answer(v)
	if err != nil {
		return err
	}
	return w.holds(v, want)
}

func (w *world) refreshUnderWrites(v *view) error {
	return errors.Join(w.write(), w.underWrites(func() error {
		return errors.Join(w.refresh(call(v, "BOTH", "NULL")), w.refresh(call(v, "AUTO", "NULL")))
	}))
}

// mark is a past moment, with what each view should hold as of then.
type mark struct {
	uow  string
	rows map[*view]answers
}

// mark writes, takes a mark, and writes past it.
func (w *world) mark(views ...*view) (m mark, err error) {
	err = w.write()
	w.admin.Exec("CALL flexviews.current_uow(@uow)")
	m = mark{w.admin.Text("SELECT @uow"), map[*view]answers{}}
	for _, v := range views {
		rows, failure := w.answer(v)
		m.rows[v], err = rows, errors.Join(err, failure)
	}
	return m, errors.Join(err, w.write())
}

// reach runs a statement under writes, after which the mark's views must be as they were then.
func (w *world) reach(m mark, statement string) error {
	if err := w.underWrites(func() error { return w.refresh(statement) }); err != nil {
		return err
	}
	for v, want := range m.rows {
		if err := w.holds(v, want); err != nil {
			w.current = v
			return fmt.Errorf("after %s: %w", statement, err)
		}
	}
	return nil
}

func (w *world) refreshToMark(v *view) error {
	m, err := w.mark(v)
	return errors.Join(err, w.reach(m, call(v, "BOTH", m.uow)))
}

func (w *world) refreshAllToMark(*view) error {
	m, err := w.mark(w.views...)
	return errors.Join(err, w.reach(m, "CALL flexviews.refresh_all('BOTH', "+m.uow+")"))
}

// computeThenApply applies up to two marks in turn. Only a view that reads no views can stop inside a computed batch.
func (w *world) computeThenApply(v *view) error {
	before, err := w.read(v, "SELECT * FROM "+v.sql)
	unchanged := mark{rows: map[*view]answers{v: {before}}}
	first, errFirst := w.mark(v)
	second, errSecond := w.mark(v)
	err = errors.Join(err, errFirst, errSecond)
	if w.oneIn(3) || w.admin.Int("SELECT COUNT(source_mview_id) FROM flexviews.mview_table WHERE mview_id = ?", v.id) > 0 {
		err = errors.Join(err, w.reach(unchanged, call(v, "COMPUTE", first.uow)))
	}
	return errors.Join(err, w.reach(unchanged, call(v, "COMPUTE", second.uow)),
		w.reach(first, call(v, "APPLY", first.uow)), w.reach(second, call(v, "APPLY", "NULL")))
}

func (w *world) verify(v *view) error {
	return w.underWrites(func() error { return w.try(w.admin, fmt.Sprintf("CALL flexviews.verify(%d)", v.id)) })
}

// inBackground starts a refresh, and returns at a random moment that is likely to be inside it.
func (w *world) inBackground(s *testkit.Session, v *view) <-chan error {
	result := make(chan error, 1)
	go func() { result <- w.try(s, call(v, "BOTH", "NULL")) }()
	<-time.After(time.Duration(w.Float64() * w.Float64() * float64(150*time.Millisecond)))
	return result
}

func (w *world) refreshTwice(v *view) error {
	other := w.kit.Session()
	defer other.Close()
	return w.underWrites(func() error {
		result := w.inBackground(other, pick(w.dice, []*view{v, pick(w.dice, w.views)}))
		return errors.Join(w.refresh(call(v, "BOTH", "NULL")), <-result)
	})
}

func (w *world) killCapture(v *view) error {
	return w.underWrites(func() error {
		result := w.inBackground(w.admin, v)
		w.kit.CDC.Start() // after SIGKILL
		return <-result
	})
}

// killRefresh kills refreshes. A connection that survives is used again, at worst to commit what was left half done.
func (w *world) killRefresh(v *view, what string) error {
	w.killed = true
	for range 3 {
		victim := w.kit.Session()
		id := victim.Text("SELECT CONNECTION_ID()")
		err := w.underWrites(func() error {
			result := w.inBackground(victim, v)
			w.admin.Exec("KILL " + what + " " + id)
			if err := <-result; err != nil && what == "QUERY" && !strings.Contains(err.Error(), "interrupted") {
				return err
			}
			if what == "CONNECTION" {
				return nil
			}
			_ = victim.Try(w.of("DO 0", "COMMIT")) // a kill that came late may hit this statement
			return w.try(victim, call(v, "BOTH", "NULL"))
		})
		if victim.Close(); err != nil {
			return err
		}
	}
	return w.refresh("CALL flexviews.refresh_all('BOTH', NULL)") // later marks need every view to be whole
}
