package watch

import (
	"context"
	"fmt"
	"strings"
	"time"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/sqlrun"
)

const (
	// noSuchRoutine is what a call gets while the install script runs again.
	noSuchRoutine = 1305
	// retryAfter spaces the attempts on a table that cannot be captured.
	retryAfter = time.Second
	// unshapeable starts the reason of a table whose log could not be altered.
	unshapeable = "its log cannot be given its columns: "
)

// adopt takes the server's present layout of a table, in doubt.
func (ts *Tables) adopt(ctx context.Context, t *Table) error {
	present, err := ts.Present.Read(ctx, t.Name)
	t.Layout, t.Blind, t.Columns = present, "", ""
	t.InDoubt, t.confirmAt, t.tried, ts.relink = true, binlog.Position{}, time.Now(), true
	switch {
	case sqlrun.Missing(err):
	case sqlrun.Refused(err), sqlrun.Is(err, sqlrun.LockWaitTimeout):
		t.Blind = "flexcdc cannot read its definition: " + err.Error()
	case err != nil:
		return fmt.Errorf("reading the definition of %s: %w", t.Name, err)
	case present.Engine == "":
		t.Layout, t.Blind = nil, "it is a view"
	case !ddl.KeepsRows(present.Engine) && present.Engine != "MEMORY":
		t.Blind = "its rows are not in the server's keeping (ENGINE=" + present.Engine + ")"
	}
	if hidden := ts.hidden(t); hidden != "" {
		t.Blind = hidden
	}
	ts.touch(t)
	return nil
}

// hidden says why this server's binlog lacks a table's changes, if it does.
func (ts *Tables) hidden(t *Table) string {
	if filter := ts.Source.Filter(t.Name.Schema); filter != "" {
		return fmt.Sprintf("the server's %s keeps %s out of the binlog", filter, t.Name.Schema)
	}
	if t.Log != nil && t.Log.Remote != ts.Remote {
		return "flexcdc reads the binlog of another server than the one that has it"
	}
	return ""
}

// recheck looks at what a restart of the server may have changed.
func (ts *Tables) recheck(ctx context.Context, t *Table) error {
	if hidden := ts.hidden(t); hidden != "" && hidden != t.Blind {
		t.Blind = hidden
		ts.touch(t)
	}
	if t.Layout == nil || t.Layout.Engine != "MEMORY" {
		return nil
	}
	// The server logs that a restart emptied the table only when the table is next opened.
	if _, err := ts.Source.DB.ExecContext(ctx, "SELECT 1 FROM "+t.Name.Quoted()+" LIMIT 1"); !sqlrun.Refused(err) {
		return err
	}
	return nil
}

// Unshaped reports whether Shape has work to do.
func (ts *Tables) Unshaped() bool { return len(ts.unshaped) > 0 }

// Shape alters the logs that do not match their tables. The Writer must have committed just before.
func (ts *Tables) Shape(ctx context.Context) error {
	for t := range ts.unshaped {
		if err := ts.shape(ctx, t); err != nil {
			return err
		}
		if err := ts.Catalog.Pulse(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (ts *Tables) shape(ctx context.Context, t *Table) (err error) {
	t.Columns, err = ts.Catalog.Shape(ctx, ts.Local, *t.Log, t.Layout)
	if sqlrun.Refused(err) && !sqlrun.Is(err, noSuchRoutine) || sqlrun.Is(err, sqlrun.LockWaitTimeout) {
		t.Blind, t.tried = unshapeable+err.Error(), time.Now()
	} else if err != nil {
		return fmt.Errorf("altering the log of %s: %w", t.Name, err)
	}
	ts.touch(t)
	return nil
}

// Confirm ends the doubts that reading up to a position has cleared, and reports whether none are left.
func (ts *Tables) Confirm(ctx context.Context, at binlog.Position) (bool, error) {
	var head binlog.Bookmark
	for t := range ts.doubted {
		if t.confirmAt.File == "" {
			if head.File == "" {
				var err error
				if head, err = ts.Source.Head(ctx); err != nil {
					return false, err
				}
			}
			t.confirmAt = head.Position
		}
		if at.Reached(t.confirmAt) {
			t.InDoubt = false
			ts.touch(t)
		}
	}
	return len(ts.doubted) == 0, nil
}

// Retry looks again at the tables that could not be captured.
func (ts *Tables) Retry(ctx context.Context) error {
	for t := range ts.blind {
		pause := retryAfter
		if strings.Contains(t.Blind, fmt.Sprint("Error ", sqlrun.LockWaitTimeout)) { // each attempt holds up all capture
			pause = time.Minute
		}
		if time.Since(t.tried) < pause {
			continue
		}
		ts.gapBlind(t)
		if err := ts.adopt(ctx, t); err != nil {
			return err
		}
	}
	return ts.link(ctx)
}

// GapBlind puts a gap in each log whose table may have changed unseen. It comes before every answer to a signal.
func (ts *Tables) GapBlind() {
	for t := range ts.blind {
		ts.gapBlind(t)
	}
}

func (ts *Tables) gapBlind(t *Table) {
	ts.gap(t, fmt.Sprintf("%s cannot be captured: %s", t.Name, t.Blind))
	if !strings.HasPrefix(t.Blind, unshapeable) {
		ts.gapDescendants(t, fmt.Sprintf("which cannot be captured: %s", t.Blind))
	}
}
