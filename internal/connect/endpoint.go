package connect

import (
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"
)

const dialTimeout = 5 * time.Second

// Endpoint is one server's address with the way to log in there. It prints as its address.
type Endpoint struct {
	Network  string // tcp or unix
	Address  string // HOST:PORT or an absolute path; go-mysql takes either as Host if Port is 0
	User     string
	Password string `json:"-"`

	tls         *tls.Config
	tlsOptional bool
}

// Endpoints are servers that stand in for each other, in the order to try them.
type Endpoints []Endpoint

func (e Endpoint) String() string { return e.Address }

// Config returns a new configuration for go-sql-driver, with utf8mb4, that the caller may adjust.
func (e Endpoint) Config() *mysql.Config {
	config := mysql.NewConfig()
	config.Net, config.Addr, config.User, config.Passwd = e.Network, e.Address, e.User, e.Password
	config.TLS, config.AllowFallbackToPlaintext = e.tls.Clone(), e.tlsOptional
	config.Timeout = dialTimeout
	config.MaxAllowedPacket = 0        // ask the server
	config.Logger = &mysql.NopLogger{} // the caller reports errors
	return config
}

// Open returns a pool that has connected once. Each of adjust may change the configuration first.
func (e Endpoint) Open(ctx context.Context, adjust ...func(*mysql.Config)) (*sql.DB, error) {
	config := e.Config()
	for _, change := range adjust {
		change(config)
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout) // a frozen server accepts a connection and never greets it
	defer cancel()
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("connecting to %s as %s: %w", e, e.User, err), db.Close())
	}
	return db, nil
}

// BinlogTLS returns the TLSConfig for go-mysql's binlog syncer, or nil for none. The syncer cannot fall back to plain
// text, so under --ssl-mode=PREFERRED it does as db, a pool on this endpoint, did.
func (e Endpoint) BinlogTLS(ctx context.Context, db *sql.DB) (*tls.Config, error) {
	if e.tlsOptional {
		var name, cipher string
		if err := db.QueryRowContext(ctx, "SHOW SESSION STATUS LIKE 'Ssl_cipher'").Scan(&name, &cipher); err != nil || cipher == "" {
			return nil, err
		}
	}
	return e.tls.Clone(), nil
}

// Open connects to the first endpoint that lets it in.
func (all Endpoints) Open(ctx context.Context, adjust ...func(*mysql.Config)) (*sql.DB, Endpoint, error) {
	var failures error
	for _, e := range all {
		db, err := e.Open(ctx, adjust...)
		if err == nil {
			return db, e, nil
		}
		failures = errors.Join(failures, err)
	}
	return nil, Endpoint{}, failures
}

// Open connects to the first of the flags' endpoints that lets it in.
func (f *Flags) Open(ctx context.Context, adjust ...func(*mysql.Config)) (*sql.DB, error) {
	endpoints, err := f.Endpoints(ctx)
	if err != nil {
		return nil, err
	}
	db, _, err := endpoints.Open(ctx, adjust...)
	return db, err
}
