package capture

import (
	"context"
	"fmt"
	"slices"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/sqlrun"
	"flexviews/internal/watch"
)

// transaction is what a session remembers of the source's open transaction.
type transaction struct {
	maps       []mapped
	savepoints []savepoint
	firstGSN   int64 // the last fv$gsn before it, once it has rows
	hasRows    bool
	ours       bool // it is some flexcdc's
	staging    *staging
}

// mapped is a table that the rows of the present statement may belong to.
type mapped struct {
	id   uint64
	name ddl.Name
	data []byte
}

type savepoint struct {
	name string
	gsn  int64
}

func (s *session) handle(ctx context.Context, event binlog.Event) (err error) {
	if s.staging != nil && !event.Last {
		return s.stage(ctx, event)
	}
	if err := s.apply(ctx, event); err != nil || !event.Last {
		return err
	}
	committed := s.stream.Transaction().Time
	if s.Source.Dialect.MariaDB && s.Source.Now().Before(committed) { // there it is the session's SET timestamp
		committed = s.Source.Now()
	}
	s.writer.EndUnit(committed)
	s.moved = s.moved || !s.ours
	s.transaction = transaction{maps: s.maps[:0]}
	return nil
}

func (s *session) apply(ctx context.Context, event binlog.Event) error {
	switch event.Kind {
	case binlog.TableMap:
		s.mapTable(event)
	case binlog.Insert, binlog.Update, binlog.JSONUpdate, binlog.Delete:
		return s.rows(ctx, event)
	case binlog.Statement:
		return s.statement(ctx, event)
	case binlog.Savepoint:
		s.savepoints = append(s.savepoints, savepoint{event.Text, s.writer.GSN})
	case binlog.RollbackTo:
		s.rollbackTo(event.Text)
	case binlog.Rollback:
		if s.staging != nil {
			s.writer.Discard(s.staging.Stage)
		} else if s.hasRows {
			s.writer.Undo(s.firstGSN)
		}
	case binlog.XAStart:
		s.staging = newStaging()
	case binlog.XAPrepare, binlog.XAOnePhase, binlog.XACommit, binlog.XARollback, binlog.Commit:
		return s.finishXA(ctx, event)
	case binlog.Incident:
		s.tables.GapAll("the server reports an incident in its binlog")
	case binlog.Rotate:
		s.moved = true
	case binlog.Other, binlog.Idle:
	}
	return nil
}

func (s *session) mapTable(event binlog.Event) {
	table := mapped{id: event.TableID, name: s.Source.Dialect.Name(event.Schema, event.Table), data: event.Data}
	s.ours = s.ours || event.Table == "cdc_position" || event.Table == "cdc_process"
	if i := s.mapOf(event); i >= 0 {
		s.maps[i] = table
	} else {
		s.maps = append(s.maps, table)
	}
}

func (s *session) mapOf(event binlog.Event) int {
	return slices.IndexFunc(s.maps, func(m mapped) bool { return m.id == event.TableID })
}

func (s *session) rows(ctx context.Context, event binlog.Event) error {
	i := s.mapOf(event)
	if i < 0 {
		s.tables.GapAll(fmt.Sprintf("the binlog has rows of no known table before %s", s.stream.Position()))
		return nil
	}
	table := s.maps[i]
	if table.name.Schema == s.install && !s.Remote() {
		return s.catalogRows(ctx, table, event)
	}
	watched, err := s.tables.Find(ctx, table.name)
	if watched == nil {
		return err
	}
	if !s.hasRows {
		s.hasRows, s.firstGSN = true, s.writer.GSN
	}
	return s.tables.Rows(ctx, watched, table.data, event)
}

func (s *session) rollbackTo(name string) {
	for i, point := range slices.Backward(s.savepoints) {
		if point.name == name {
			s.writer.Undo(point.gsn)
			s.savepoints = s.savepoints[:i+1]
			return
		}
	}
	if s.hasRows {
		s.tables.GapAll("a transaction was rolled back to a savepoint that the binlog does not show")
	}
}

func (s *session) statement(ctx context.Context, event binlog.Event) error {
	dialect := s.Source.Dialect
	dialect.Schema, dialect.SQLMode = event.Schema, event.Session.SQLMode
	if dialect.ChangesRows(event.Text) {
		s.tables.GapAll(watch.StatementFormat)
		return nil
	}
	statement := dialect.Parse(event.Text)
	if statement.Kind != ddl.Harmless { // which its keywords alone decide
		switch text, err := s.Source.UTF8(ctx, event.Text, event.Session.Collation); {
		case sqlrun.Refused(err), err == nil && text == "":
			statement = ddl.Statement{Kind: ddl.Unreadable}
		case err != nil:
			return err
		case text != event.Text:
			statement = dialect.Parse(text)
		}
	}
	if statement.Kind == ddl.DropDatabase && statement.Tables[0].Schema == s.install && s.caughtUp && !s.Remote() {
		return errStartOver
	}
	return s.tables.Statement(ctx, statement, event.Session)
}
