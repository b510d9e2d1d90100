package logstore

import (
	"context"
	"database/sql"
	"fmt"

	"flexviews/internal/rowimage"
	"flexviews/internal/sqlrun"
)

// packetSize is how much SQL goes to the server at a time. More is no faster.
const packetSize = 256 << 10

// statement is one statement of the open transaction. If it has a log, its failure is a gap in that log and no more.
type statement struct {
	rowimage.SQL
	log               *Log
	firstUOW, lastUOW int64
}

// sender runs statements in order in one transaction, as many to a round trip as fit.
type sender struct {
	conn      *sql.Conn
	maxPacket int
	refused   func(*statement, error)

	queue      []*statement
	queued     int // bytes
	text       []byte
	begun      bool
	committing bool // commit after the last statement
}

func (s *sender) packet() int { return min(packetSize, s.maxPacket/8) }

func (s *sender) push(next *statement) {
	s.queue = append(s.queue, next)
	s.queued += len(next.Text)
	for _, value := range next.Long {
		s.queued += len(value)
	}
}

func (s *sender) add(format string, args ...any) {
	s.push(&statement{SQL: rowimage.SQL{Text: fmt.Appendf(nil, format, args...)}})
}

// send empties the queue, unless a log's statement is refused: then it returns right after that one.
func (s *sender) send(ctx context.Context) error {
	for len(s.queue) > 0 || s.committing {
		count, err := s.roundTrip(ctx)
		if err != nil {
			return s.skipRefused(ctx, err)
		}
		s.drop(count)
	}
	s.queue, s.queued = nil, 0
	return nil
}

func (s *sender) drop(count int) {
	clear(s.queue[:count])
	s.queue = s.queue[count:]
}

// roundTrip runs some statements from the head of the queue. @fv$at tells which one failed, since the error does not.
func (s *sender) roundTrip(ctx context.Context) (count int, err error) {
	s.text = append(s.text[:0], "SET @fv$at=0;"...)
	if !s.begun {
		s.text, s.begun = append(s.text, "START TRANSACTION;"...), true
	}
	if len(s.queue) > 0 && len(s.queue[0].Long) > 0 {
		return 1, s.runPrepared(ctx, s.queue[0])
	}
	for i, next := range s.queue {
		if len(next.Long) > 0 || i > 0 && len(s.text)+len(next.Text) > 2*s.packet() {
			break
		}
		if i > 0 && (next.log != nil || s.queue[i-1].log != nil) {
			s.text = fmt.Appendf(s.text, "SET @fv$at=%d;", i)
		}
		s.text = append(append(s.text, next.Text...), ';')
		count++
	}
	commit := s.committing && count == len(s.queue)
	if commit {
		s.text = append(s.text, "COMMIT;"...)
	}
	if _, err = s.conn.ExecContext(ctx, string(s.text)); err == nil && commit {
		s.begun, s.committing = false, false
	}
	return count, err
}

func (s *sender) runPrepared(ctx context.Context, next *statement) error {
	if _, err := s.conn.ExecContext(ctx, string(s.text)); err != nil {
		return err
	}
	values := make([]any, len(next.Long))
	for i, value := range next.Long {
		values[i] = value
	}
	_, err := s.conn.ExecContext(ctx, string(next.Text), values...)
	return err
}

func (s *sender) skipRefused(ctx context.Context, cause error) error {
	var at int
	if !sqlrun.Refused(cause) || sqlrun.Denied(cause) || s.conn.QueryRowContext(ctx, "SELECT @fv$at").Scan(&at) != nil || at >= len(s.queue) || s.queue[at].log == nil {
		return fmt.Errorf("writing the logs: %w", cause)
	}
	failed := s.queue[at]
	s.drop(at + 1)
	s.refused(failed, cause)
	return nil
}
