package capture

import (
	"context"
	"errors"
	"time"

	"flexviews/internal/binlog"
)

const (
	maxSettling     = 1000 // XA commits that are remembered before the server is asked about them
	maxEarlyAnswers = 100
)

// settle does what must wait for the end of a transaction, and then answers the signals if it may.
func (s *session) settle(ctx context.Context) error {
	at := s.stream.Position()
	if err := s.reach(ctx, at); err != nil {
		return err
	}
	if len(s.signals) > 0 && s.retried != s.signals[0] {
		s.retried = s.signals[0]
		if err := s.tables.Retry(ctx); err != nil {
			return err
		}
	}
	s.writer.EndUnit(s.Source.Now())
	if s.tables.Unshaped() {
		if err := s.commit(ctx); err != nil {
			return err
		}
		if err := s.tables.Shape(ctx); err != nil {
			return err
		}
	}
	sure, err := s.tables.Confirm(ctx, at)
	if err = errors.Join(err, s.tables.Save()); err != nil || len(s.signals) == 0 && len(s.settling) < maxSettling {
		return err
	}
	visible, err := s.visible(ctx)
	surveying := !s.Remote() && (s.survey != nil || s.resurvey)
	if err != nil || !visible || !sure || surveying || len(s.signals) == 0 {
		return err
	}
	return s.answer(ctx)
}

func (s *session) answer(ctx context.Context) error {
	s.tables.GapBlind()
	s.writer.EndUnit(s.Source.Now())
	s.writer.Answer(s.signals)
	signals := s.signals
	if s.signals = nil; !s.writer.Owes() && len(signals) <= maxEarlyAnswers {
		s.answeredEarly = true
		return s.catalog.AnswerEarly(ctx, s.lockPrefix, signals, s.committedUOW)
	}
	if s.answeredAt.IsZero() {
		s.answeredAt = time.Now()
	}
	return nil
}

// reach finishes what was waiting for the binlog to be read up to a position.
func (s *session) reach(ctx context.Context, at binlog.Position) error {
	if !s.caughtUp && at.Reached(s.startedAt) {
		s.tables.AutoLogged = s.AutoLogged
		// Each commit comes after the position that it stores. A binlog without the last one is another binlog.
		if s.caughtUp = true; s.writer.Awaited != 0 {
			if err := s.lose(ctx, anotherBinlog, nil); err != nil {
				return err
			}
			s.moved = true
		}
	}
	if s.survey == nil && s.Remote() && time.Since(s.polledAt) >= remotePoll {
		waiting, err := s.catalog.Unanswered(ctx)
		if err != nil {
			return err
		}
		s.polledAt, s.resurvey = time.Now(), s.resurvey || len(waiting) > 0
	}
	if s.survey == nil && s.resurvey {
		if err := s.startSurvey(ctx); err != nil {
			return err
		}
	}
	if s.survey != nil && at.Reached(s.survey.until) {
		return s.finishSurvey(ctx)
	}
	return nil
}
