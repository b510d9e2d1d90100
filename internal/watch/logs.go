package watch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"flexviews/internal/ddl"
	"flexviews/internal/logstore"
	"flexviews/internal/sqlrun"
)

// Logs returns the logs that are being written, by name.
func (ts *Tables) Logs() []string { return slices.Collect(maps.Keys(ts.byLog)) }

// HasLog reports whether a log is being written.
func (ts *Tables) HasLog(name string) bool { return ts.byLog[name] != nil }

// SetLog starts writing a log, or takes note that it was switched on or off. late says that it may have missed changes.
func (ts *Tables) SetLog(ctx context.Context, log logstore.Log, late bool) error {
	if t := ts.byLog[log.Name]; t != nil {
		if t.Log.Active != log.Active {
			t.Log = &log
			ts.touch(t)
		}
		return nil
	}
	t := ts.byName[log.Table]
	if t == nil {
		t = &Table{Name: log.Table}
		ts.byName[t.Name] = t
	} else if t.Log != nil {
		delete(ts.byLog, t.Log.Name)
	}
	t.Log, t.Columns, t.gapAt = &log, "", 0
	ts.touch(t)
	ts.Logger.Info("logging", "table", t.Name.String(), "log", log.Name)
	if late {
		ts.gap(t, fmt.Sprintf("%s may have changed before flexcdc learnt of its log", t.Name))
	}
	if t.Layout == nil || t.Blind != "" || log.Remote != ts.Remote {
		if err := ts.adopt(ctx, t); err != nil {
			return err
		}
	}
	return ts.link(ctx)
}

// DropLog stops writing a log.
func (ts *Tables) DropLog(ctx context.Context, name string) error {
	t := ts.byLog[name]
	if t == nil {
		return nil
	}
	delete(ts.byLog, name)
	t.Log, t.Columns, ts.relink = nil, "", true
	ts.touch(t)
	return ts.link(ctx)
}

// Find returns the table whose rows are about to change, or nil if they do not matter. It starts the table's log if
// AutoLogged asks for one.
func (ts *Tables) Find(ctx context.Context, name ddl.Name) (*Table, error) {
	t := ts.byName[name]
	if ts.AutoLogged == nil || t != nil && t.Log != nil || ts.passed[name] || !ts.AutoLogged(name) {
		return t, nil
	}
	log, err := ts.addLog(ctx, name)
	if sqlrun.Refused(err) && !sqlrun.Is(err, noSuchRoutine) {
		ts.Logger.Warn("cannot start a log", "table", name.String(), "error", err)
	} else if err != nil {
		return nil, err
	}
	if log == nil {
		ts.passed[name] = true
		return t, nil
	}
	if err := ts.SetLog(ctx, *log, false); err != nil {
		return nil, err
	}
	t = ts.byName[name]
	if ts.unshaped[t] { // nothing has been written to this log, so no commit need come first
		err = ts.shape(ctx, t)
	}
	return t, err
}

func (ts *Tables) addLog(ctx context.Context, name ddl.Name) (*logstore.Log, error) {
	// Logging another install's tables would make the two feed on each other.
	var installs int
	if err := ts.Source.DB.QueryRowContext(ctx, "SELECT COUNT(*) FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = 'catalog_format' AND COLUMN_NAME = 'only_row'",
		name.Schema).Scan(&installs); err != nil || installs > 0 {
		return nil, err
	}
	if _, err := ts.Present.Read(ctx, name); sqlrun.Missing(err) {
		return nil, fmt.Errorf("it is gone already: %w", err)
	}
	return ts.Catalog.AddLog(ctx, name, ts.Remote)
}
