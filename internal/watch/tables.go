// Package watch follows the logged tables, and the tables whose foreign keys reach them, through the binlog. It decides
// for each change whether it is rows in a log, a gap, or nothing.
//
// A table's layout is always that of the present place in the binlog. After an ALTER it is worked out from the one before.
// Where that cannot be done, the server's present layout is adopted, and stays in doubt until the binlog has been read up to
// the moment of adoption with no DDL on that table. No signal is answered while a layout is in doubt.
package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/layout"
	"flexviews/internal/logstore"
	"flexviews/internal/rowimage"
	"flexviews/internal/source"
)

// Table is a watched table. Its exported fields are committed with the position.
type Table struct {
	Name    ddl.Name
	Log     *logstore.Log  `json:",omitempty"`
	Layout  *layout.Layout `json:",omitempty"` // nil if there is no such table
	InDoubt bool           `json:",omitempty"`
	Columns string         `json:",omitempty"` // of the log; empty until that has the layout's shape
	Blind   string         `json:",omitempty"` // why the table can change with no trace in the binlog

	confirmAt  binlog.Position
	tried      time.Time // when the layout was last adopted
	mismatched time.Time // when rows last made it so
	gapAt      int64     // the last unit of work with a gap for all rows
	children   []child

	tableMap []byte // that format and bound were made from
	format   rowimage.Format
	bound    *rowimage.Table
	unusable error
}

// Tables is every watched table. It serves one connection to the source.
type Tables struct {
	Source     *source.Server
	Present    layout.Reader // reads the source's tables
	Local      layout.Reader // reads the install's
	Catalog    logstore.Catalog
	Writer     *logstore.Writer
	Logger     *slog.Logger
	Remote     bool                // the logs are on another server than their tables
	AutoLogged func(ddl.Name) bool // nil unless tables get logs by themselves

	byName   map[ddl.Name]*Table
	byLog    map[string]*Table
	passed   map[ddl.Name]bool // tables that were considered for a log and need none
	changed  map[*Table]bool
	doubted  map[*Table]bool
	unshaped map[*Table]bool
	blind    map[*Table]bool
	relink   bool
	warned   map[string]time.Time
}

// Load restores the tables as they were at the stored position.
func (ts *Tables) Load(ctx context.Context) error {
	ts.byName, ts.byLog, ts.passed, ts.warned = map[ddl.Name]*Table{}, map[string]*Table{}, map[ddl.Name]bool{}, map[string]time.Time{}
	ts.changed, ts.doubted, ts.unshaped, ts.blind = map[*Table]bool{}, map[*Table]bool{}, map[*Table]bool{}, map[*Table]bool{}
	ts.Writer.OnRefusal = ts.refused
	states, err := ts.Catalog.Tables(ctx)
	if err != nil {
		return err
	}
	for _, state := range states {
		t := new(Table)
		if err := json.Unmarshal(state, t); err != nil {
			return fmt.Errorf("cdc_table: %w", err)
		}
		ts.byName[t.Name] = t
		ts.file(t)
		if err := ts.recheck(ctx, t); err != nil {
			return err
		}
	}
	ts.relink = true
	return ts.link(ctx)
}

// touch notes that a table's stored state has changed.
func (ts *Tables) touch(t *Table) {
	ts.changed[t], t.tableMap = true, nil
	ts.file(t)
}

// file puts a table on the lists that its state calls for.
func (ts *Tables) file(t *Table) {
	watched := ts.byName[t.Name] == t
	if t.Log != nil {
		ts.byLog[t.Log.Name] = t
	}
	include(ts.doubted, t, watched && t.InDoubt)
	include(ts.blind, t, watched && t.Blind != "")
	include(ts.unshaped, t, watched && t.Log != nil && t.Layout != nil && t.Columns == "" && !strings.HasPrefix(t.Blind, unshapeable))
}

func include(set map[*Table]bool, t *Table, member bool) {
	if member {
		set[t] = true
	} else {
		delete(set, t)
	}
}

// Save hands the changed tables to the Writer.
func (ts *Tables) Save() error {
	for t := range ts.changed {
		var state []byte
		if current := ts.byName[t.Name]; current != nil {
			var err error
			if state, err = json.Marshal(current); err != nil {
				return err
			}
		}
		ts.Writer.SaveTable(t.Name, state)
	}
	clear(ts.changed)
	return nil
}

// gap says that any row of a table may have changed.
func (ts *Tables) gap(t *Table, reason string) {
	if t.Log == nil || t.gapAt == ts.Writer.UOW+1 {
		return
	}
	t.gapAt = ts.Writer.UOW + 1
	ts.Writer.Gap(*t.Log, logstore.GapRows, "", reason)
	if time.Since(ts.warned[reason]) > time.Minute {
		if len(ts.warned) > 10000 {
			clear(ts.warned)
		}
		ts.warned[reason] = time.Now()
		ts.Logger.Warn("gap", "table", t.Name.String(), "uow_id", t.gapAt, "reason", reason)
	}
}

// GapAll puts a gap in every log. cause completes "TABLE may have changed: ".
func (ts *Tables) GapAll(cause string) {
	for _, t := range ts.byLog {
		ts.gap(t, fmt.Sprintf("%s may have changed: %s", t.Name, cause))
	}
}

// Lose puts a gap in every log and forgets every layout, because some of the binlog was not read.
func (ts *Tables) Lose(ctx context.Context, cause string) error {
	ts.GapAll(cause)
	for _, t := range ts.byName {
		if err := ts.adopt(ctx, t); err != nil {
			return err
		}
	}
	return ts.link(ctx)
}

func (ts *Tables) refused(log logstore.Log, cause error) {
	if t := ts.byLog[log.Name]; t != nil {
		ts.Logger.Warn("gap", "table", t.Name.String(), "reason", "its log refused rows: "+cause.Error())
		t.Columns = ""
		ts.touch(t)
	}
}
