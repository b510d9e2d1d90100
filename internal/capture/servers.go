package capture

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"flexviews/internal/connect"
	"flexviews/internal/logstore"
	"flexviews/internal/source"
	"flexviews/internal/sqlrun"
)

// ErrSetting marks a server that capture cannot rely on.
var ErrSetting = errors.New("a server setting is wrong")

// Servers is the server with the install and the one with the binlog, which are usually the same.
type Servers struct {
	Target, Source *source.Server
}

// Remote reports whether logs go to another server than the one that is read.
func (s Servers) Remote() bool { return s.Target != s.Source }

// Close ends all connections.
func (s Servers) Close() {
	for _, server := range []*source.Server{s.Target, s.Source} {
		if server != nil {
			_ = server.DB.Close()
		}
	}
}

// Connect chooses among the addresses. Where there are several for the install, it takes the first that is no replica
// of the one that capture last ran on, and is writable.
func (c Config) Connect(ctx context.Context) (s Servers, err error) {
	if len(c.Targets) == 0 {
		s.Target, err = first(ctx, c.Sources, c.Schema)
		s.Source = s.Target
		return s, err
	}
	if s.Target, err = first(ctx, c.Targets, c.Schema); err == nil {
		s.Source, err = first(ctx, c.Sources, "")
	}
	if err == nil && s.Source.Identity() == s.Target.Identity() && s.Source.Variable("datadir") == s.Target.Variable("datadir") &&
		s.Source.Variable("hostname") == s.Target.Variable("hostname") {
		_ = s.Source.DB.Close()
		s.Source = s.Target
	}
	if err != nil {
		s.Close()
	}
	return s, err
}

func first(ctx context.Context, endpoints connect.Endpoints, schema string) (*source.Server, error) {
	var failures []error
	for _, endpoint := range endpoints {
		db, err := endpoint.Open(ctx, logstore.Configure(schema))
		if sqlrun.Missing(err) {
			err = fmt.Errorf("%w in the schema %s on %s", logstore.ErrNotInstalled, schema, endpoint)
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		server, err := source.Inspect(ctx, endpoint, db)
		if err == nil && schema != "" && len(endpoints) > 1 {
			err = leads(ctx, server)
		}
		if err == nil {
			return server, nil
		}
		failures = append(failures, fmt.Errorf("%s: %w", endpoint, err), db.Close())
	}
	return nil, errors.Join(failures...)
}

// leads fails unless a server is the one to write to.
func leads(ctx context.Context, server *source.Server) error {
	if err := server.Writable().Err(); err != nil {
		return err
	}
	conn, err := server.DB.Conn(ctx)
	if err != nil {
		return err
	}
	defer closeConn(conn)
	progress, err := logstore.Catalog{Conn: conn}.Progress(ctx)
	if err != nil || progress.ServerID == server.ID {
		return err
	}
	follows, err := server.Follows(ctx, progress.ServerID)
	if follows {
		return errors.New("it is still a replica of the server that flexcdc ran on")
	}
	return err
}

func closeConn(conn *sql.Conn) { _ = conn.Close() }

// Hidden fails if the binlog would lack the install's own tables, through which flexcdc learns of logs and signals.
func (s Servers) Hidden(ctx context.Context, schema string) error {
	if _, err := s.Source.Head(ctx); err != nil || s.Remote() {
		return err
	}
	if filter := s.Source.Filter(schema); filter != "" {
		return fmt.Errorf("%w: %s keeps the schema %s out of the binlog", ErrSetting, filter, schema)
	}
	return nil
}
