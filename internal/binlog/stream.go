package binlog

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	"github.com/go-mysql-org/go-mysql/client"
	"github.com/go-mysql-org/go-mysql/mysql"
	"github.com/go-mysql-org/go-mysql/replication"
	"golang.org/x/sync/semaphore"
)

const (
	heartbeat   = 250 * time.Millisecond
	silence     = 30 * time.Second // after which the connection counts as cut
	queueEvents = 4096
	queueBytes  = 8 << 20
)

// ErrPositionLost means that the server no longer has, or never had, the place that was asked for, or that it is damaged.
var ErrPositionLost = errors.New("the binlog cannot be read on from that position")

// Source says how to reach a server.
type Source struct {
	Dial           func(context.Context) (net.Conn, error)
	User, Password string
	TLS            *tls.Config
	MariaDB        bool
	GTIDs          bool // the server numbers every transaction
}

// Stream is one connection's worth of events. It never reconnects: after an error, open another at a Bookmark.
type Stream struct {
	decoder

	syncer *replication.BinlogSyncer
	conn   net.Conn
	queue  chan *replication.BinlogEvent
	room   *semaphore.Weighted
	ended  context.Context
	end    context.CancelCauseFunc
}

// Open starts reading at from: by GTID if it has any, else by file and offset.
func Open(ctx context.Context, source Source, from Bookmark) (*Stream, error) {
	s := &Stream{queue: make(chan *replication.BinlogEvent, queueEvents), room: semaphore.NewWeighted(queueBytes)}
	if err := s.start(source, from); err != nil {
		return nil, err
	}
	s.ended, s.end = context.WithCancelCause(ctx)
	s.syncer = replication.NewBinlogSyncer(replication.BinlogSyncerConfig{
		ServerID: 1<<31 | rand.Uint32(), Flavor: s.flavor, Host: "source", User: source.User, Password: source.Password, TLSConfig: source.TLS,
		RawModeEnabled: true, VerifyChecksum: true, DisableRetrySync: true, DiscardGTIDSet: true, EventCacheCount: 1,
		HeartbeatPeriod: heartbeat, ReadTimeout: silence, Logger: slog.New(slog.DiscardHandler), SynchronousEventHandler: receiver{s},
		Dialer: s.dialOnce(source), Option: waitForSlowReader,
	})
	var streamer *replication.BinlogStreamer
	var err error
	if s.gtids != nil {
		streamer, err = s.syncer.StartSyncGTID(s.gtids.Clone())
	} else {
		streamer, err = s.syncer.StartSync(mysql.Position{Name: from.File, Pos: uint32(from.Offset)})
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("asking for the binlog: %w", err)
	}
	go func() {
		_, err := streamer.GetEvent(s.ended)
		if refusal, ok := errors.AsType[*mysql.MyError](err); ok && refusal.Code == mysql.ER_MASTER_FATAL_ERROR_READING_BINLOG {
			err = fmt.Errorf("%w: %s", ErrPositionLost, refusal.Message)
		} else if strings.Contains(err.Error(), replication.ErrChecksumMismatch.Error()) {
			err = fmt.Errorf("%w: %w", ErrPositionLost, err)
		}
		s.end(fmt.Errorf("reading the binlog: %w", err))
	}()
	return s, nil
}

// dialOnce keeps the library from connecting again to kill its old connection id, which may be another's by then.
func (s *Stream) dialOnce(source Source) client.Dialer {
	return func(ctx context.Context, _, _ string) (conn net.Conn, err error) {
		if s.conn != nil {
			return nil, net.ErrClosed
		}
		s.conn, err = source.Dial(ctx)
		return s.conn, err
	}
}

func waitForSlowReader(conn *client.Conn) error {
	_, err := conn.Execute("SET SESSION net_write_timeout = 3600")
	return err
}

// receiver queues events as they arrive, up to a number of bytes.
type receiver struct{ *Stream }

func (r receiver) HandleEvent(raw *replication.BinlogEvent) error {
	if err := r.room.Acquire(r.ended, weight(raw)); err != nil {
		return err
	}
	select {
	case r.queue <- raw:
		return nil
	case <-r.ended.Done():
		return r.ended.Err()
	}
}

func weight(raw *replication.BinlogEvent) int64 { return min(int64(len(raw.RawData)), queueBytes) }

// Next returns the next event, or one of kind Other when wake fires first.
func (s *Stream) Next(wake <-chan time.Time) (Event, error) {
	if s.payload != nil {
		return s.nextInPayload()
	}
	var raw *replication.BinlogEvent
	select {
	case raw = <-s.queue:
	default:
		select {
		case raw = <-s.queue:
		case <-wake:
			return Event{}, nil
		case <-s.ended.Done():
			return Event{}, context.Cause(s.ended)
		}
	}
	s.room.Release(weight(raw))
	event, err := s.decode(raw)
	if err != nil {
		return event, fmt.Errorf("%w: %s before %s: %w", ErrPositionLost, raw.Header.EventType, s.at, err)
	}
	return event, nil
}

// Backlog reports whether Next has an event at hand.
func (s *Stream) Backlog() bool { return len(s.queue) > 0 }

// Close ends the connection.
func (s *Stream) Close() {
	s.end(net.ErrClosed)
	if s.conn != nil {
		_ = s.conn.Close()
	}
	s.syncer.Close()
	if s.unzip != nil {
		s.unzip.Close()
	}
}
