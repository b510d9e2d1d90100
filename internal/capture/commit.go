package capture

import (
	"context"
	"time"

	"flexviews/internal/logstore"
)

// markSound clears the record of earlier failures.
func (s *session) markSound(ctx context.Context) error {
	if s.Report().State == Capturing {
		return nil
	}
	if s.Report().State != Starting {
		s.Logger.Info("capturing", "source", s.Source.Endpoint.String(), "position", s.stream.Position().String())
	}
	s.update(func(r *Report) { r.State, r.Error = Capturing, "" })
	return s.catalog.Report(ctx, nil)
}

// commit stores all that was read. No transaction of the source may be open.
func (s *session) commit(ctx context.Context) error {
	s.writer.Bookmark, s.writer.Behind = s.stream.Bookmark(), 0
	if last := s.stream.Transaction().Time; s.stream.Backlog() && !last.IsZero() && s.Source.Now().Sub(last) > 2*time.Second {
		s.writer.Behind = s.Source.Now().Sub(last)
	}
	if err := s.store(ctx); err != nil {
		return err
	}
	return s.markSound(ctx)
}

func (s *session) store(ctx context.Context) error {
	if err := s.tables.Save(); err != nil {
		return err
	}
	if err := s.writer.Commit(ctx); err != nil {
		return err
	}
	s.dirtySince, s.answeredAt, s.moved = time.Time{}, time.Time{}, false
	s.update(func(r *Report) {
		now := s.writer.Totals
		r.Active, r.Behind, r.UOW = time.Now(), s.writer.Behind, s.writer.UOW
		r.Totals = logstore.Totals{Units: s.earlier.Units + now.Units, Rows: s.earlier.Rows + now.Rows, Gaps: s.earlier.Gaps + now.Gaps}
	})
	if s.writer.UOW > s.committedUOW && s.OnCommit != nil {
		s.OnCommit(s.writer.UOW)
	}
	if s.committedUOW = s.writer.UOW; s.answeredEarly {
		s.answeredEarly = false
		return s.catalog.Release(ctx)
	}
	return nil
}
