// Package feed follows the log of a view or a table, and sends its changes on as JSON. It delivers each change at least
// once and in the log's order; within one run, exactly once. It never holds back the purge.
package feed

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/sqlrun"
)

const (
	shortestPause, longestPause = 5 * time.Millisecond, 50 * time.Millisecond // between polls of a quiet log
	retryPause                  = time.Second
	tableDefinitionChanged      = 1412
)

// Sink takes messages. When Send returns nil, they have been delivered.
type Sink interface {
	Send(ctx context.Context, messages []Message) error
}

// Config says what to follow, from where, and to where.
type Config struct {
	Servers      connect.Endpoints
	Install      string
	Schema, Name string          // of the view or table
	From         sql.Null[int64] // start after this uow_id, not now
	Snapshot     bool            // start with the current rows
	Position     string          // the name to store the position under. A stored one overrides From and Snapshot.
	Once         bool            // stop on catching up
	Sink         Sink
	Logger       *slog.Logger
}

type tail struct {
	Config
	source
	db      *sql.DB
	at      position
	started bool
	limit   int // of rows in the next batch
}

// final is an error that connecting again would not cure.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

func asFinal(err error) error {
	if err == nil {
		return nil
	}
	return final{err}
}

// Run follows the log until the context ends. Once it has connected, it outlasts the loss of its server.
func Run(ctx context.Context, config Config) error {
	t := &tail{Config: config, limit: batchRows}
	for {
		err := t.session(ctx)
		_, isFinal := errors.AsType[final](err)
		switch {
		case ctx.Err() != nil && !t.Once:
			return nil
		case t.started && sqlrun.Missing(err): // after a snapshot that still had it
			return t.dropped()
		case err == nil, isFinal, ctx.Err() != nil, t.log == "", sqlrun.Refused(err) && !sqlrun.Is(err, tableDefinitionChanged):
			return err
		}
		t.Logger.Warn("reading failed and will be tried again", "error", err)
		pause(ctx, retryPause)
	}
}

func (t *tail) session(ctx context.Context) (err error) {
	t.db, _, err = t.Servers.Open(ctx, func(c *mysql.Config) {
		c.DBName, c.Params = t.Install, map[string]string{"time_zone": "'+00:00'", "sql_mode": "''", "autocommit": "1"}
	})
	if err != nil {
		return err
	}
	defer t.db.Close()
	if !t.started {
		if err := t.start(ctx); err != nil {
			return err
		}
		t.started = true
		t.Logger.Info("following", "subject", t.subject(), "after_uow_id", t.at.uow)
	}
	if t.Once && !t.view {
		if _, err := t.now(ctx); err != nil {
			return err
		}
	}
	return t.follow(ctx)
}

func (t *tail) start(ctx context.Context) (err error) {
	if err := t.find(ctx); err != nil {
		return err
	}
	if stored, err := t.load(ctx); stored || err != nil {
		return err
	}
	switch {
	case t.Snapshot:
		t.at, err = t.sendSnapshot(ctx)
	case t.From.Valid:
		t.at, err = t.after(ctx, t.From.V)
	default:
		t.at, err = t.now(ctx)
	}
	return err
}

// after returns the position that follows a transaction. A view that stands at it may yet be rebuilt and stamp more
// changes with it, so there the position is the present end of its log.
func (t *tail) after(ctx context.Context, uow int64) (position, error) {
	whole := position{uow, wholeUnit}
	if !t.view {
		return whole, nil
	}
	var reached bool
	err := t.db.QueryRowContext(ctx, "SELECT IFNULL(refreshed_to_uow_id >= ?, TRUE) FROM mview WHERE mview_id = ?", uow, t.id).Scan(&reached)
	if err != nil || !reached {
		return whole, err
	}
	end, err := t.now(ctx)
	if end.before(whole) {
		return end, err
	}
	return whole, err
}

// follow stores its first position only when the log has been read from there, so a start that is refused leaves none.
func (t *tail) follow(ctx context.Context) error {
	for wait, first := shortestPause, true; ; first = false {
		b, err := t.read(ctx, t.at)
		if err == nil && first {
			err = t.store(ctx)
		}
		if err == nil && b.end != t.at {
			wait, err = shortestPause, t.deliver(ctx, b)
		}
		if err != nil {
			return err
		}
		if !b.full {
			if t.Once {
				return nil
			}
			pause(ctx, wait)
			wait = min(2*wait, longestPause)
		}
	}
}

func (t *tail) deliver(ctx context.Context, b batch) error {
	if err := t.Sink.Send(ctx, b.messages()); err != nil {
		return final{err}
	}
	t.at = b.end
	return t.store(ctx)
}

func (t *tail) load(ctx context.Context) (found bool, err error) {
	var log string
	err = t.db.QueryRowContext(ctx, "SELECT log_name, uow_id, gsn FROM feed_position WHERE table_schema = ? AND table_name = ? AND name = ?",
		t.Schema, t.Name, t.Position).Scan(&log, &t.at.uow, &t.at.gsn)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	if err == nil && log != t.log {
		err = final{cli.NeedsOperator(fmt.Errorf("the position %q is in a log of %s that has been dropped; delete it from feed_position to start anew", t.Position, t.subject()))}
	}
	return true, err
}

func (t *tail) store(ctx context.Context) error {
	if t.Position == "" {
		return nil
	}
	_, err := t.db.ExecContext(ctx, "REPLACE INTO feed_position (table_schema, table_name, name, log_name, uow_id, gsn) VALUES (?, ?, ?, ?, ?, ?)",
		t.Schema, t.Name, t.Position, t.log, t.at.uow, t.at.gsn)
	return err
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
