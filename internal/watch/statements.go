package watch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/layout"
	"flexviews/internal/logstore"
)

// StatementFormat completes the reason of a gap that a statement in place of rows causes.
const StatementFormat = "a statement was logged in place of its rows (binlog_format is not ROW in some session)"

// Statement takes a statement that is no part of transaction control.
func (ts *Tables) Statement(ctx context.Context, s ddl.Statement, session binlog.Session) (err error) {
	switch s.Kind {
	case ddl.Harmless:
	case ddl.Unknown:
		ts.GapAll(StatementFormat)
	case ddl.Unreadable:
		err = ts.Lose(ctx, "a statement may have changed any table in ways that the binlog does not show")
	case ddl.Alter:
		err = ts.alter(ctx, s, session)
	case ddl.DropDatabase:
		for name := range ts.byName {
			if name.Schema == s.Tables[0].Schema {
				err = errors.Join(err, ts.replace(ctx, name, s.Verb))
			}
		}
	case ddl.Rename:
		for pair := range slices.Chunk(s.Tables, 2) {
			err = errors.Join(err, ts.rename(ctx, pair[0], pair[1], s.Verb))
		}
	case ddl.Rewrite, ddl.Replace, ddl.CreateIfNew:
		for _, name := range s.Tables {
			switch t := ts.byName[name]; {
			case s.Kind == ddl.Rewrite && t != nil:
				ts.gap(t, fmt.Sprintf("%s changed rows of %s that the binlog does not show", s.Verb, name))
			case s.Kind == ddl.CreateIfNew && (t == nil || t.Layout != nil && !t.InDoubt), s.Verb == "CREATE TABLE" && t == nil:
				delete(ts.passed, name)
			default:
				err = errors.Join(err, ts.replace(ctx, name, s.Verb))
			}
		}
	}
	if err != nil {
		return err
	}
	return ts.link(ctx)
}

// replace deals with a name that may now be another table's, or no table's.
func (ts *Tables) replace(ctx context.Context, name ddl.Name, verb string) error {
	delete(ts.passed, name)
	if t := ts.byLog[name.Table]; t != nil && name.Schema == ts.Local.Scratch && !ts.Remote {
		ts.gap(t, fmt.Sprintf("%s was run on the log of %s", verb, t.Name))
		t.Columns = ""
		ts.touch(t)
	}
	if t := ts.byName[name]; t != nil {
		return ts.readopt(ctx, t, fmt.Sprintf("%s replaced or removed %s", verb, name))
	}
	return nil
}

func (ts *Tables) readopt(ctx context.Context, t *Table, reason string) error {
	ts.gap(t, reason)
	if t.InDoubt {
		ts.gapDescendants(t, "whose definition at that time is unknown")
	}
	return ts.adopt(ctx, t)
}

func (ts *Tables) rename(ctx context.Context, from, to ddl.Name, verb string) error {
	// A foreign key follows its parent, or with some settings stays with the name. Expect both.
	for _, t := range ts.byName {
		for i := 0; t.Layout != nil && i < len(t.Layout.ForeignKeys) && from != to; i++ {
			key := t.Layout.ForeignKeys[i]
			if follows := key.Parent == from; follows && !slices.ContainsFunc(t.Layout.ForeignKeys, func(other ddl.ForeignKey) bool {
				return other.Parent == to && other.Name == key.Name && slices.Equal(other.Columns, key.Columns)
			}) {
				key.Parent, ts.relink = to, true
				t.Layout.ForeignKeys = append(t.Layout.ForeignKeys, key)
				ts.touch(t)
			}
		}
	}
	return errors.Join(ts.replace(ctx, from, verb), ts.replace(ctx, to, verb))
}

func (ts *Tables) alter(ctx context.Context, s ddl.Statement, session binlog.Session) (err error) {
	name, unknown := s.Tables[0], ""
	for _, clause := range s.Clauses {
		if clause.Other != nil {
			err = errors.Join(err, ts.replace(ctx, *clause.Other, "ALTER TABLE ... "+clause.Opaque))
		}
		if clause.Opaque != "" {
			unknown = clause.Opaque + " may have changed rows"
		}
	}
	if t := ts.byName[name]; t != nil {
		for _, c := range t.children {
			c.key.ParentColumns = layout.Renamed(c.key.ParentColumns, s.Clauses)
			ts.touch(c.Table)
		}
		err = errors.Join(err, ts.follow(ctx, t, s.Clauses, session, unknown))
	}
	for _, clause := range s.Clauses {
		if clause.RenameTo != nil && *clause.RenameTo != name {
			err = errors.Join(err, ts.rename(ctx, name, *clause.RenameTo, "ALTER TABLE ... RENAME"))
		}
	}
	return err
}

// follow moves a table's layout past an ALTER. unknown is a reason why that cannot be done, if there is one already.
func (ts *Tables) follow(ctx context.Context, t *Table, clauses []ddl.Clause, session binlog.Session, unknown string) error {
	reshapes := slices.ContainsFunc(clauses, func(c ddl.Clause) bool { return c.Replay != "" })
	redefines := reshapes || slices.ContainsFunc(clauses, func(c ddl.Clause) bool {
		return c.AddsForeignKey != nil || c.DropsForeign != "" || c.DropsIndex != "" || len(c.AddsIndexes) > 0
	})
	switch {
	case unknown != "":
	case !redefines:
		return nil
	case t.Layout == nil || t.InDoubt:
		unknown = "its earlier definition is unknown"
	case session.UsesTemporary:
		unknown = "it may have been meant for a temporary table"
	case reshapes && t.Layout.Versioned:
		unknown = "the table is system-versioned"
	default:
		after, err := ts.Local.Replay(ctx, t.Layout, clauses, session.SQLMode)
		if err == nil {
			ts.setLayout(t, after, clauses)
			return nil
		} else if !errors.Is(err, layout.ErrUnknown) {
			return fmt.Errorf("following an ALTER of %s: %w", t.Name, err)
		}
		unknown = err.Error()
	}
	return ts.readopt(ctx, t, fmt.Sprintf("ALTER TABLE %s: %s", t.Name, unknown))
}

func (ts *Tables) setLayout(t *Table, after *layout.Layout, clauses []ddl.Clause) {
	changes := layout.Changes(t.Layout, after, clauses)
	keys := after.AlterIndexes(clauses, changes)
	if !slices.Equal(t.Layout.Columns, after.Columns) {
		t.Columns = ""
	}
	t.Layout, ts.relink = after, true
	if ts.touch(t); t.Log == nil {
		return
	}
	for _, change := range changes {
		ts.Writer.Gap(*t.Log, logstore.GapColumn, change.Column, fmt.Sprintf("ALTER TABLE %s: the column %s %s", t.Name, change.Column, change.What))
	}
	for _, key := range keys {
		ts.Writer.Gap(*t.Log, logstore.GapKey, key, fmt.Sprintf("ALTER TABLE %s: the key %s came, went or changed", t.Name, key))
	}
}
