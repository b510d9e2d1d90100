package differential

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

// plan is the shape of a round.
type plan struct {
	views, steps int // steps for each view
	actions      []action
	busy         bool // views are enabled under writes
}

// TestQueries covers many queries, with a writer and a refresh taking turns.
func TestQueries(t *testing.T) {
	playRounds(t, 4, plan{views: 8, steps: 3, actions: []action{quietRefresh}})
}

// TestFaults covers fewer, under concurrent writers and every kind of action.
func TestFaults(t *testing.T) {
	playRounds(t, 5, plan{views: 4, steps: 3, actions: allActions, busy: true})
}

// TestRewindIsNeeded shows that the comparison can fail: without the step that takes slices back in time, it does.
func TestRewindIsNeeded(t *testing.T) {
	kit := testkit.New(t)
	s := kit.Session()
	parameters := s.Text(`
		SELECT GROUP_CONCAT(parameter_mode, ' ', parameter_name, ' ', dtd_identifier ORDER BY ordinal_position)
		FROM information_schema.parameters WHERE specific_schema = 'flexviews' AND specific_name = '_rewind_slice'`)
	s.Exec("DROP PROCEDURE flexviews._rewind_slice")
	s.Exec("CREATE PROCEDURE flexviews._rewind_slice(" + parameters + ") BEGIN END")
	for seed := range uint64(10) {
		w := newWorld(t, kit, seed)
		err := w.play(plan{views: 4, steps: 2, actions: []action{busyRefresh, {"to a mark", (*world).refreshToMark}}})
		if t.Logf("seed %d: %v", seed, err); errors.Is(err, errWrongRows) {
			return
		}
		w.close()
	}
	t.Fatal("every view came out right without _rewind_slice")
}

func playRounds(t *testing.T, rounds uint64, p plan) {
	t.Helper()
	kit, test, first := testkit.New(t), t.Name(), setting(t, "FLEXVIEWS_SEED", 1)
	for round := range setting(t, "FLEXVIEWS_ROUNDS", rounds) {
		seed := first + round
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			w := newWorld(t, kit, seed)
			defer w.close()
			if err := w.play(p); err != nil {
				if errors.Is(err, errWrongRows) {
					err = fmt.Errorf("%w\n%s", err, w.blame())
				}
				t.Errorf("%v\n%s (converted with a server: %t): %s\nRun it again:\n"+
					"  FLEXVIEWS_SERVER=%s FLEXVIEWS_SEED=%d FLEXVIEWS_ROUNDS=1 go test -count=1 -run %s ./test/differential\nAs a case without threads: %s",
					err, w.current.sql, w.current.described, w.current.query, testkit.Kind(), seed, test, w.saveCase())
			}
		})
	}
}

func setting(t *testing.T, name string, otherwise uint64) uint64 {
	t.Helper()
	if os.Getenv(name) == "" {
		return otherwise
	}
	n, err := strconv.ParseUint(os.Getenv(name), 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return n
}

// play creates views one by one, and works on the newest and at times an older one, which has a backlog by then.
func (w *world) play(p plan) error {
	for range p.views {
		v := w.invent()
		create := func() error { return w.create(v) }
		if p.busy {
			create = func() error { return w.underWrites(func() error { return w.create(v) }) }
		}
		err := create()
		if err == nil {
			err = w.settle(v)
		}
		if err != nil {
			return fmt.Errorf("creating the view: %w", err)
		}
		for range p.steps {
			a := pick(w.dice, p.actions)
			w.current, w.journal = pick(w.dice, []*view{v, v, pick(w.dice, w.views)}), append(w.journal, "--- step")
			if err = a.run(w, w.current); err == nil {
				err = w.settle(w.current)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", a.name, err)
			}
		}
	}
	return nil
}

// blame tells a fault in the refresh from one in the lowering, by rebuilding the current view.
func (w *world) blame() string {
	w.admin.Exec(call(w.current, "COMPLETE", "NULL"))
	want, err := w.answer(w.current)
	if errors.Join(err, w.holds(w.current, want)) == nil {
		return "A rebuild is right, so suspect the refresh."
	}
	return "A rebuild is wrong too, so suspect the lowering or the server's own answer."
}

// saveCase writes the current view and the round's transactions to a file that outlives the test.
func (w *world) saveCase() string {
	file, err := os.CreateTemp("", "differential-*.case") //nolint:usetesting // t.TempDir would remove it
	testkit.Must(w.t, err)
	lines := slices.Concat([]string{"--- select", w.current.expanded}, w.journal)
	_, err = file.WriteString(strings.Join(lines, "\n") + "\n")
	testkit.Must(w.t, errors.Join(err, file.Close()))
	return file.Name()
}
