package logstore

import (
	"context"
	"database/sql"
	"fmt"

	"flexviews/internal/rowimage"
)

// packetSize is how much SQL goes to the server at a time. More is no faster.
const packetSize = 256 << 10

// statement is one statement of the open transaction. If it has a log, its failure is a gap in that log and no more.
type statement struct {
	rowimage.SQL
	into, columns     string // of an INSERT whose Text is its list of values
	log               *Log
	firstUOW, lastUOW int64
	refusal           error
}

// sender runs statements in order in one transaction. The server works on one batch while the next is being gathered.
type sender struct {
	conn      *sql.Conn
	maxPacket int
	canLoad   bool // the server allows LOAD DATA LOCAL
	refused   func(*statement)

	queue  []*statement
	queued int // bytes
	begun  bool
	flying chan *batch
}

// batch is some statements on their way to the server.
type batch struct {
	*sender
	rest          []*statement
	begin, commit bool // commit is withdrawn if a log's statement is refused, since a gap must go with it
	refusals      []*statement
	err           error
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

// take makes a batch of the queue. The one before it must have landed.
func (s *sender) take(commit bool) *batch {
	b := &batch{sender: s, rest: s.queue, begin: !s.begun, commit: commit}
	s.queue, s.queued, s.begun = nil, 0, true
	return b
}

// launch sends the queue in the background.
func (s *sender) launch(ctx context.Context) {
	b, flying := s.take(false), make(chan *batch, 1)
	s.flying = flying
	go func() { flying <- b.run(ctx) }()
}

// land waits for the batch in the background, if there is one.
func (s *sender) land() error {
	if s.flying == nil {
		return nil
	}
	b := <-s.flying
	s.flying = nil
	return s.account(b)
}

func (s *sender) account(b *batch) error {
	if b.err != nil {
		return fmt.Errorf("writing the logs: %w", b.err)
	}
	s.begun = !b.commit
	for _, failed := range b.refusals {
		s.refused(failed)
	}
	return nil
}

func (b *batch) run(ctx context.Context) *batch {
	for done := false; !done && b.err == nil; {
		count, committed, err := b.roundTrip(ctx)
		if err != nil {
			count, b.err = b.skipRefused(ctx, err)
		}
		clear(b.rest[:count])
		b.rest = b.rest[count:]
		done = len(b.rest) == 0 && (committed || !b.commit)
	}
	return b
}

// roundTrip runs some statements from the head of the batch. @fv$at tells which one failed, since the error does not.
func (b *batch) roundTrip(ctx context.Context) (count int, committed bool, err error) {
	text := []byte("SET @fv$at=0;")
	if b.begin {
		text, b.begin = append(text, "START TRANSACTION;"...), false
	}
	if len(b.rest) > 0 && b.alone(b.rest[0]) {
		if _, err := b.conn.ExecContext(ctx, string(text)); err != nil {
			return 0, false, err
		}
		return 1, false, b.runAlone(ctx, b.rest[0])
	}
	for i, next := range b.rest {
		if b.alone(next) || i > 0 && len(text)+len(next.Text) > 2*b.packet() {
			break
		}
		if i > 0 && (next.log != nil || b.rest[i-1].log != nil) {
			text = fmt.Appendf(text, "SET @fv$at=%d;", i)
		}
		text = append(append(append(text, next.head()...), next.Text...), ';')
		count++
	}
	if committed = b.commit && count == len(b.rest); committed {
		if count > 0 && b.rest[count-1].log != nil {
			text = fmt.Appendf(text, "SET @fv$at=%d;", count)
		}
		text = append(text, "COMMIT"...)
	}
	_, err = b.conn.ExecContext(ctx, string(text))
	return count, committed, err
}

// skipRefused returns how many statements are dealt with, if the failure is one log's alone.
func (b *batch) skipRefused(ctx context.Context, cause error) (int, error) {
	var at int
	if !blames(cause) || b.conn.QueryRowContext(ctx, "SELECT @fv$at").Scan(&at) != nil || at >= len(b.rest) || b.rest[at].log == nil {
		return 0, cause
	}
	b.rest[at].refusal, b.refusals, b.commit = cause, append(b.refusals, b.rest[at]), false
	return at + 1, nil
}
