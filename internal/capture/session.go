package capture

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"flexviews/internal/binlog"
	"flexviews/internal/logstore"
	"flexviews/internal/watch"
)

// How long work may wait for its commit. Each commit costs the source's own writers a sync of the binlog.
const (
	answerLinger  = time.Millisecond       // an answer, while more events are at hand
	idleLinger    = 20 * time.Millisecond  // rows that no one waits for
	backlogLinger = 250 * time.Millisecond // the same, while more events are at hand
	choresEvery   = time.Second            // a position alone; also the pace of pulses and checks
	remotePoll    = 20 * time.Millisecond
)

// session is one connection's worth of capture. Nothing in it outlives a failure.
type session struct {
	*Capture
	Servers
	conns      []*sql.Conn // the writer's, the catalog's, the source's
	install    string
	lockPrefix string
	catalog    logstore.Catalog
	writer     *logstore.Writer
	tables     *watch.Tables
	stream     *binlog.Stream

	transaction
	signals  []int64 // seen and not answered
	retried  int64   // the signal for which tables that cannot be captured were last tried again
	survey   *survey
	prepared map[string]*logstore.Stage
	settling []string // XA transactions whose commit may not be visible yet

	startedAt binlog.Position // the end of the binlog when the session began
	caughtUp  bool            // startedAt was reached
	resurvey  bool
	startOver bool

	dirtySince, answeredAt, choresAt, polledAt time.Time
	moved                                      bool // the position is past something that is not ours
	answeredEarly                              bool
	committedUOW                               int64
	earlier                                    logstore.Totals
}

func (s *session) run(ctx, stop context.Context) (err error) {
	if s.stream, err = s.Source.Stream(stop, s.writer.Bookmark); err != nil {
		return err
	}
	defer s.stream.Close()
	defer s.purgeInBackground(ctx)()
	if !s.ran {
		s.Logger.Info("capturing", "source", s.Source.Endpoint.String(), "position", s.writer.String(), "gtids", s.writer.GTIDs)
	}
	s.ran, s.choresAt = true, time.Now()
	timer := time.NewTimer(0)
	for stop.Err() == nil {
		if !s.stream.Backlog() {
			timer.Reset(s.patience())
		}
		event, err := s.stream.Next(timer.C)
		if errors.Is(err, binlog.ErrPositionLost) {
			s.lostAt, s.lostCause = s.writer.Stamp, err
		}
		if err != nil && stop.Err() != nil {
			break
		} else if err != nil {
			return err
		}
		if err := s.step(ctx, event); err != nil {
			return err
		}
	}
	if s.stream.Transaction().Open || !s.moved && !s.writer.Dirty() {
		return nil
	}
	return s.commit(ctx)
}

// patience returns how long to wait for an event before there is something else to do.
func (s *session) patience() time.Duration {
	switch {
	case s.stream.Transaction().Open:
		return choresEvery
	case len(s.settling) > 0 && len(s.signals) > 0:
		return time.Millisecond
	case s.writer.Dirty():
		return idleLinger - time.Since(s.dirtySince)
	case s.Remote():
		return remotePoll
	}
	return choresEvery
}

func (s *session) step(ctx context.Context, event binlog.Event) error {
	if err := s.handle(ctx, event); err != nil {
		return err
	}
	if s.stream.Transaction().Open || s.stream.Position().File == "" {
		return s.spill(ctx)
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	now := time.Now()
	if s.dirtySince.IsZero() && s.writer.Dirty() {
		s.dirtySince = now
	}
	chores, linger := now.Sub(s.choresAt) >= choresEvery, idleLinger
	if s.stream.Backlog() {
		linger = backlogLinger
	}
	answers := !s.answeredAt.IsZero() && (!s.stream.Backlog() || now.Sub(s.answeredAt) >= answerLinger)
	caughtUp := s.writer.Behind > 0 && event.Kind == binlog.Idle
	if answers || caughtUp || s.startOver || chores && s.moved || event.Kind == binlog.Rotate && !s.stream.Backlog() ||
		s.writer.Dirty() && now.Sub(s.dirtySince) >= linger {
		if err := s.commit(ctx); err != nil {
			return err
		}
	}
	if s.startOver {
		return errStartOver
	}
	if chores {
		return s.doChores(ctx)
	}
	return s.writer.Spill(ctx)
}

// spill is called in the middle of a transaction, where a pulse is the only way to show progress.
func (s *session) spill(ctx context.Context) error {
	if err := s.writer.Spill(ctx); err != nil || time.Since(s.choresAt) < 2*choresEvery {
		return err
	}
	s.choresAt = time.Now()
	s.update(func(r *Report) { r.Active = s.choresAt })
	return errors.Join(s.keepAlive(ctx), s.markSound(ctx), s.catalog.Pulse(ctx))
}

func (s *session) doChores(ctx context.Context) error {
	s.choresAt = time.Now()
	if err := s.keepAlive(ctx); err != nil {
		return err
	}
	if s.caughtUp && !s.writer.Dirty() {
		if err := s.markSound(ctx); err != nil {
			return err
		}
	}
	s.update(func(r *Report) { r.Active = s.choresAt })
	if s.Remote() {
		s.resurvey = true
		return s.catalog.CheckFormat(ctx)
	}
	return nil
}
