// Package worker calls refresh_due when commits arrive or time passes. What is due, and whose it is, the procedure decides.
package worker

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"flexviews/internal/api"
	"flexviews/internal/sqltext"
)

const (
	// tick is how often a worker looks for commits that another process has captured, and how long a call may run before
	// another is started beside it.
	tick = 30 * time.Millisecond
	// quietPeriod is the longest time between calls, since views also fall due by age.
	quietPeriod = 200 * time.Millisecond
	retryPause  = 500 * time.Millisecond
)

// Config says how a Worker runs.
type Config struct {
	Name        string
	Schema      string
	Connections int // calls at once
	Open        func(context.Context) (*sql.DB, error)
	Logger      *slog.Logger
}

// Worker is one named refresh worker. It does not stop a refresh that the server has begun.
type Worker struct {
	Config
	wake chan struct{}
}

// New returns a Worker that is ready to Run.
func New(config Config) *Worker { return &Worker{Config: config, wake: make(chan struct{}, 1)} }

// Wake says that new commits are in the logs. It never blocks.
func (w *Worker) Wake() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Run works until the context ends, and outlasts every error.
func (w *Worker) Run(ctx context.Context) {
	var reported string
	for {
		started := time.Now()
		err := w.runSession(ctx)
		if ctx.Err() != nil {
			return
		}
		if err.Error() != reported || time.Since(started) > time.Minute {
			reported = err.Error()
			w.Logger.Warn("background refresh is waiting", "worker", w.Name, "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

// runSession registers the worker, which is alive for as long as that connection is, and works until an error.
func (w *Worker) runSession(ctx context.Context) error {
	db, err := w.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	db.SetMaxIdleConns(w.Connections)
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }()
	for waiting := false; ; waiting = true {
		registered, err := api.OnConn(conn).In(w.Schema).RegisterWorker(ctx, w.Name)
		if err != nil {
			return fmt.Errorf("registering: %w", err)
		}
		if registered.V {
			return w.dispatch(ctx, api.New(db).In(w.Schema), conn)
		}
		if !waiting {
			w.Logger.Info("another process is the worker of that name, so this one stands by; --worker gives it its own", "worker", w.Name)
		}
	}
}

// call is the outcome of one call of refresh_due.
type call struct {
	started time.Time
	err     error
}

// dispatch keeps one call going while there is news, and adds another whenever all of them have become slow.
func (w *Worker) dispatch(ctx context.Context, client api.Client, conn *sql.Conn) error {
	var calls sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer calls.Wait()
	defer cancel()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	done := make(chan call, w.Connections)
	var lastStart, lastNews time.Time
	var running int
	var seen int64
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.wake:
			lastNews = time.Now()
		case <-ticker.C:
			var uow int64
			if err := conn.QueryRowContext(ctx, "SELECT last_uow_id FROM "+sqltext.Name(w.Schema, "cdc_position")).Scan(&uow); err != nil {
				return err
			}
			if uow != seen {
				seen, lastNews = uow, time.Now()
			}
		case ended := <-done:
			if running--; ended.err != nil {
				return ended.err
			}
			// A later call has passed over the view that this one was refreshing.
			if lastNews.After(ended.started) {
				lastNews = time.Now()
			}
		}
		since := time.Since(lastStart)
		if (lastNews.After(lastStart) || since >= quietPeriod) && running < w.Connections && (running == 0 || since >= tick) {
			started := time.Now()
			lastStart, running = started, running+1
			calls.Go(func() { done <- call{started, client.RefreshDue(ctx, w.Name)} })
		}
	}
}
