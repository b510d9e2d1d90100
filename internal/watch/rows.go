package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"flexviews/internal/binlog"
	"flexviews/internal/rowimage"
)

var errNoLayout = errors.New("its columns at that time are unknown")

// Rows takes a row event of a table, with the Data of the table map before it.
func (ts *Tables) Rows(ctx context.Context, t *Table, tableMap []byte, event binlog.Event) error {
	if !bytes.Equal(t.tableMap, tableMap) {
		ts.bind(t, tableMap)
	}
	if len(t.children) > 0 && event.Kind != binlog.Insert && !event.NoForeignKeys && (!ts.Source.LogsCascades() || event.ServerID != ts.Source.ID) {
		ts.cascade(t, event)
	}
	trouble := t.unusable
	switch {
	case t.Log == nil:
	case !t.Log.Active:
		ts.gap(t, fmt.Sprintf("%s changed while its log was switched off", t.Name))
	case trouble != nil:
	case t.Columns == "":
		trouble = errors.New("its log does not have its columns")
	default:
		images := t.format.Images(event.Kind, event.Data)
		trouble = ts.Writer.Rows(t.Log, t.Columns, t.bound, &images, event.ServerID)
	}
	if trouble == nil {
		return nil
	}
	ts.gap(t, fmt.Sprintf("a change of %s could not be logged: %v", t.Name, trouble))
	if stale := errors.Is(trouble, rowimage.ErrMismatch) || errors.Is(trouble, errNoLayout); !stale || t.InDoubt || !t.mayRetry() {
		return nil
	}
	if err := ts.adopt(ctx, t); err != nil { // the table was altered with sql_log_bin off
		return err
	}
	return ts.link(ctx)
}

// mayRetry keeps a table that never matches its layout from being read again for each event.
func (t *Table) mayRetry() bool {
	if time.Since(t.mismatched) < retryAfter {
		return false
	}
	t.mismatched = time.Now()
	return true
}

func (ts *Tables) bind(t *Table, tableMap []byte) {
	t.tableMap, t.bound = bytes.Clone(tableMap), nil
	if t.format, t.unusable = rowimage.ParseFormat(tableMap); t.unusable != nil {
		return
	}
	if t.unusable = errNoLayout; t.Layout != nil {
		t.bound, t.unusable = t.format.Bind(t.Layout, ts.Source.Dialect.MariaDB)
	}
}
