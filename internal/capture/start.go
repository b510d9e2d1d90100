package capture

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"time"

	"flexviews/internal/binlog"
	"flexviews/internal/cli"
	"flexviews/internal/layout"
	"flexviews/internal/logstore"
	"flexviews/internal/watch"
)

const (
	grace   = 2 * time.Second  // how long a statement may go on after the program was told to stop
	silence = 30 * time.Second // after which a server that owes a quick answer counts as gone
)

// errStartOver ends a session that must read the catalog again.
var errStartOver = errors.New("the catalog has changed")

// runSession connects, waits for its turn, and captures until something fails.
func (c *Capture) runSession(stop context.Context) (err error) {
	servers, err := c.Connect(stop)
	if err != nil {
		return err
	}
	defer servers.Close()
	c.connected = true
	ctx, cancel := context.WithCancel(context.WithoutCancel(stop))
	defer cancel()
	defer context.AfterFunc(stop, func() { time.AfterFunc(grace, cancel) })()

	var conns [3]*sql.Conn
	for i, db := range []*sql.DB{servers.Target.DB, servers.Target.DB, servers.Source.DB} {
		if conns[i], err = logstore.Conn(ctx, db); err != nil {
			return err
		}
		defer closeConn(conns[i])
	}
	s := &session{Capture: c, Servers: servers, conns: conns[:], catalog: logstore.Catalog{Conn: conns[1]}, earlier: c.Report().Totals}
	if err := s.takeOver(stop); err != nil {
		return err
	}
	if err = s.start(ctx); err == nil {
		err = s.run(ctx, stop)
	}
	defer time.AfterFunc(silence, cancel).Stop()
	if s.writer != nil {
		s.writer.Abandon(ctx)
	}
	if stop.Err() == nil && !errors.Is(err, errStartOver) && err.Error() != c.Report().Error {
		_ = s.catalog.Report(ctx, err) // as far as the server still listens
	}
	return err
}

// takeOver waits for the install's lock. The writing connection holds it, so whoever has lost it can no longer commit.
func (s *session) takeOver(ctx context.Context) error {
	if err := s.catalog.CheckFormat(ctx); err != nil {
		return fmt.Errorf("schema %s: %w", s.Schema, err)
	}
	for wait := 0; ; wait = 5 {
		var got sql.NullBool
		if err := s.conns[0].QueryRowContext(ctx, fmt.Sprintf("SELECT GET_LOCK(_lock_name('flexcdc'), %d), _lock_name('')", wait)).Scan(&got, &s.lockPrefix); err != nil {
			return err
		} else if got.Bool {
			return s.catalog.CheckFormat(ctx)
		}
		if s.Report().State != Standby {
			s.Logger.Info("another flexcdc is capturing; waiting as a standby")
		}
		s.ran = true
		s.update(func(r *Report) { r.State, r.Error, r.Active = Standby, "", time.Now() })
		if err := s.keepAlive(ctx); err != nil {
			return err
		}
	}
}

func (s *session) keepAlive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	for _, conn := range s.conns {
		if err := conn.PingContext(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) checkSettings(ctx context.Context) error {
	settings, err := s.Source.Settings(ctx)
	if err != nil {
		return err
	}
	for _, setting := range settings {
		if wrong := setting.Err(); wrong != nil {
			if setting.LosesChanges {
				err = s.catalog.Distrust(ctx)
			}
			return errors.Join(fmt.Errorf("%w: %w", ErrSetting, wrong), err)
		}
	}
	return s.Hidden(ctx, s.Schema)
}

// start restores the state that was committed with the position, and decides where to read from.
func (s *session) start(ctx context.Context) (err error) {
	if err := s.checkSettings(ctx); err != nil {
		return err
	}
	if s.writer, err = logstore.NewWriter(ctx, s.conns[0]); err != nil {
		return err
	}
	if s.prepared, err = s.catalog.Staged(ctx); err != nil {
		return err
	}
	head, err := s.Source.Head(ctx)
	if err != nil {
		return err
	}
	s.install = s.Target.Dialect.Name(s.Schema, "").Schema
	s.startedAt, s.committedUOW = head.Position, s.writer.UOW
	s.tables = &watch.Tables{
		Source: s.Source, Catalog: s.catalog, Writer: s.writer, Logger: s.Logger, Remote: s.Remote(), AutoLogged: s.AutoLogged,
		Local:   layout.Reader{Conn: s.conns[1], Dialect: s.Target.Dialect, Scratch: s.install},
		Present: layout.Reader{Conn: s.conns[2], Dialect: s.Source.Dialect},
	}
	if !s.Remote() {
		s.tables.Present = s.tables.Local
	}
	host, _ := os.Hostname()
	if err := errors.Join(s.tables.Load(ctx), s.catalog.Announce(ctx, fmt.Sprintf("flexcdc %s, process %d on %s", cli.Version(), os.Getpid(), host))); err != nil {
		return err
	}
	if err := s.startSurvey(ctx); err != nil {
		return err
	}
	if s.Report().State != Failing { // an earlier process's error is not ours
		if err := s.catalog.Report(ctx, nil); err != nil {
			return err
		}
	}
	return s.choosePosition(ctx, head)
}

func (s *session) choosePosition(ctx context.Context, head binlog.Bookmark) error {
	w := s.writer
	continues, err := s.Source.Continues(w.Bookmark, w.Identity, head)
	switch {
	case err != nil:
		return err
	case w.Stamp == 0 && len(s.survey.logs) > 0 && !s.Remote(): // logs made before the first start may well begin in this file
		w.Bookmark = binlog.Bookmark{Position: binlog.Position{File: head.File, Offset: binlog.Start}}
		s.tables.AutoLogged = nil // until startedAt
	case w.Stamp == 0:
		w.Bookmark = head
	case w.Stamp == s.lostAt:
		w.Bookmark, err = head, s.lose(ctx, "the binlog was purged, replaced or damaged before flexcdc had read it", s.lostCause)
	case !continues || w.Awaited < 0:
		w.Bookmark, err = head, s.lose(ctx, anotherBinlog, nil)
	case w.Awaited == 0 && !s.Remote():
		w.Awaited = w.Stamp
	}
	w.Identity, w.ServerID = s.Source.Identity(), s.Target.ID
	if err == nil && (w.Stamp == 0 || w.Dirty()) { // so that the next session does not start later still
		err = s.store(ctx)
	}
	return err
}

const anotherBinlog = "the binlog is not the one that flexcdc was reading"

// lose gives up on a stretch of the binlog.
func (s *session) lose(ctx context.Context, cause string, detail error) error {
	s.Logger.Error("changes were missed: every log gets a gap and every view will be rebuilt", "cause", cause, "detail", detail, "position", s.writer.String())
	for xid, stage := range s.prepared {
		s.writer.Discard(stage)
		delete(s.prepared, xid)
	}
	s.writer.Awaited = 0
	err := s.tables.Lose(ctx, cause)
	s.writer.EndUnit(s.Source.Now())
	return err
}
