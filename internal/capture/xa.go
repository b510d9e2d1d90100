package capture

import (
	"context"
	"slices"

	"flexviews/internal/binlog"
	"flexviews/internal/logstore"
)

// staging is an XA transaction on its way to cdc_prepared. Its rows are in the binlog at PREPARE, and count from its COMMIT.
type staging struct {
	*logstore.Stage
	skipped map[uint64]bool // tables whose rows were left out
}

func newStaging() *staging { return &staging{Stage: logstore.NewStage(), skipped: map[uint64]bool{}} }

func (s *session) stage(ctx context.Context, event binlog.Event) error {
	switch event.Kind {
	case binlog.TableMap:
		s.mapTable(event)
	case binlog.Insert, binlog.Update, binlog.JSONUpdate, binlog.Delete:
		if i := s.mapOf(event); i >= 0 {
			watched, err := s.tables.Find(ctx, s.maps[i].name)
			if err != nil || watched == nil && s.staging.skipped[event.TableID] {
				return err
			}
			if watched == nil { // one empty event is a gap, should the table have a log by the commit
				s.staging.skipped[event.TableID], event.Data = true, nil
			}
		}
	case binlog.Statement:
		event.Text = "DO 0" // all that counts is that it was a statement
	case binlog.Savepoint, binlog.RollbackTo:
	default:
		return nil
	}
	s.writer.Stage(s.staging.Stage, event)
	return nil
}

// finishXA takes the event that ends a transaction, which may be no XA transaction at all.
func (s *session) finishXA(ctx context.Context, event binlog.Event) error {
	switch {
	case event.Kind == binlog.XAPrepare && s.staging != nil:
		if earlier := s.prepared[event.Text]; earlier != nil { // it ended with sql_log_bin off
			s.writer.Discard(earlier)
		}
		s.writer.Stage(s.staging.Stage, event)
		s.prepared[event.Text] = s.staging.Stage
		s.settling = slices.DeleteFunc(s.settling, func(xid string) bool { return xid == event.Text })
	case s.staging != nil:
		return s.commitStage(ctx, s.staging.Stage)
	case event.Kind == binlog.XARollback && s.prepared[event.Text] != nil:
		s.writer.Discard(s.prepared[event.Text])
		delete(s.prepared, event.Text)
	case event.Kind == binlog.XACommit:
		if s.Source.Dialect.MariaDB && !s.Remote() {
			s.settling = append(s.settling, event.Text)
		}
		stage := s.prepared[event.Text]
		if delete(s.prepared, event.Text); stage != nil {
			return s.commitStage(ctx, stage)
		}
		s.tables.GapAll("an XA transaction was committed whose prepare flexcdc had not read")
	}
	return nil
}

func (s *session) commitStage(ctx context.Context, stage *logstore.Stage) error {
	s.staging = nil
	err := s.writer.Replay(ctx, stage, func(event binlog.Event) error {
		if event.Kind == binlog.XAPrepare {
			return nil
		}
		if err := s.apply(ctx, event); err != nil {
			return err
		}
		return s.spill(ctx)
	})
	s.writer.Discard(stage)
	return err
}

// visible reports whether every XA commit that was read can be seen by other sessions. On MariaDB that can come after
// a later commit.
func (s *session) visible(ctx context.Context) (bool, error) {
	if len(s.settling) == 0 {
		return true, nil
	}
	prepared, err := s.Source.Prepared(ctx)
	s.settling = slices.DeleteFunc(s.settling, func(xid string) bool { return !slices.Contains(prepared, xid) })
	return len(s.settling) == 0, err
}
