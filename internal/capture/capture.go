// Package capture is flexcdc's main loop. It reads a binlog and writes the logs, and after any failure starts again from
// the position that it last committed.
package capture

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/ddl"
	"flexviews/internal/logstore"
	"flexviews/internal/sqlrun"
)

const (
	firstPause = 50 * time.Millisecond
	maxPause   = 500 * time.Millisecond
)

// Config says what to capture and where to.
type Config struct {
	Sources    connect.Endpoints // servers that stand in for each other
	Targets    connect.Endpoints // where the install is; none means on the source
	Schema     string
	AutoLogged func(ddl.Name) bool // the tables that get a log at their first change; nil for none
	Retention  time.Duration
	Logger     *slog.Logger
	// OnCommit, if set, is called after each commit that holds new units of work, with the last of them. It must not block.
	OnCommit func(uowID int64)
}

// State is what a Capture is doing.
type State string

// The states.
const (
	Starting  State = "starting"
	Standby   State = "standby"
	Capturing State = "capturing"
	Failing   State = "failing"
)

// Report is a Capture's condition at one moment.
type Report struct {
	State    State
	Error    string    // why it is Failing
	Active   time.Time // when it last heard from the server and got on with its work
	Behind   time.Duration
	UOW      int64
	Totals   logstore.Totals // committed since the program started
	Failures int64
}

// Capture is one flexcdc.
type Capture struct {
	Config
	report atomic.Pointer[Report]

	connected bool  // it has reached its servers once, so a failure to do so is worth waiting out
	ran       bool  // it has captured or stood by
	lostAt    int64 // the stamp of a position that the server refused
	lostCause error
}

// New returns a Capture that is ready to Run.
func New(config Config) *Capture {
	c := &Capture{Config: config}
	c.report.Store(&Report{State: Starting, Active: time.Now()})
	return c
}

// Report may be called from any goroutine.
func (c *Capture) Report() Report { return *c.report.Load() }

func (c *Capture) update(change func(*Report)) {
	report := c.Report()
	change(&report)
	c.report.Store(&report)
}

// Run captures until the context ends, or until something needs an operator.
func (c *Capture) Run(ctx context.Context) error {
	for pause := firstPause; ; pause = min(2*pause, maxPause) {
		started := time.Now()
		err := c.runSession(ctx)
		if ctx.Err() != nil {
			c.Logger.Info("stopped")
			return nil
		}
		if errors.Is(err, errStartOver) {
			continue
		}
		if hopeless := c.hopeless(err); hopeless != nil {
			return hopeless
		}
		if err.Error() != c.Report().Error {
			c.Logger.Error("capture failed and will be tried again", "error", err)
		}
		c.update(func(r *Report) { r.State, r.Error, r.Failures = Failing, err.Error(), r.Failures+1 })
		if time.Since(started) > time.Minute {
			pause = firstPause
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// hopeless returns the error to exit with, if it is one that ends the program. Once capture has run, it outlasts anything
// but a catalog that it does not understand.
func (c *Capture) hopeless(err error) error {
	switch {
	case errors.Is(err, logstore.ErrFormat):
		return cli.NeedsOperator(err)
	case c.ran:
		return nil
	case errors.Is(err, ErrSetting), errors.Is(err, logstore.ErrNotInstalled), sqlrun.Denied(err):
		return cli.NeedsOperator(fmt.Errorf("%w (flexcdc check shows what to do)", err))
	case !c.connected:
		return err
	}
	return nil
}
