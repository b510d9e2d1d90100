// Package source asks the server whose binlog is read how it is set up and how far its binlog reaches.
package source

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-mysql-org/go-mysql/mysql"

	"flexviews/internal/binlog"
	"flexviews/internal/connect"
	"flexviews/internal/ddl"
	"flexviews/internal/sqlrun"
)

const syntaxError = 1064

// Server is one server as it was when Inspect ran.
type Server struct {
	Endpoint connect.Endpoint
	DB       *sql.DB
	Dialect  ddl.Dialect
	ID       uint32

	variables   map[string]string
	ahead       time.Duration // of our clock
	showHead    string
	only, never []string // the binlog's filters
}

// Inspect reads a server's settings.
func Inspect(ctx context.Context, endpoint connect.Endpoint, db *sql.DB) (*Server, error) {
	s := &Server{Endpoint: endpoint, DB: db, variables: map[string]string{}, showHead: "SHOW MASTER STATUS"}
	variables, err := sqlrun.Records(ctx, db, "SHOW GLOBAL VARIABLES")
	if err != nil {
		return nil, err
	}
	for _, variable := range variables {
		s.variables[variable["Variable_name"]] = variable["Value"]
	}
	s.Dialect = ddl.Dialect{MariaDB: strings.Contains(s.Variable("version"), "MariaDB"), FoldNames: s.Variable("lower_case_table_names") != "0"}
	var now float64
	err = db.QueryRowContext(ctx, "SELECT @@server_id, UNIX_TIMESTAMP(NOW(6))").Scan(&s.ID, &now)
	s.ahead = time.Until(time.UnixMicro(int64(now * 1e6)))
	return s, err
}

// Variable returns a global variable's value, or "" if the server has none of that name.
func (s *Server) Variable(name string) string { return s.variables[name] }

// Identity tells this server's binlog files from another's of the same names.
func (s *Server) Identity() string { return s.Variable("server_id") + " " + s.Variable("server_uuid") }

// Now returns the time on the server's clock.
func (s *Server) Now() time.Time { return time.Now().Add(s.ahead) }

// LogsCascades reports whether rows that a foreign key changes are in the binlog.
func (s *Server) LogsCascades() bool { return s.Variable("innodb_native_foreign_keys") == "OFF" }

func (s *Server) numbersTransactions() bool {
	return s.Dialect.MariaDB || s.Variable("gtid_mode") == "ON"
}

// Head returns the end of the binlog. Its GTIDs may be a moment older or newer than its position.
func (s *Server) Head(ctx context.Context) (head binlog.Bookmark, err error) {
	rows, err := sqlrun.Records(ctx, s.DB, s.showHead)
	if sqlrun.Is(err, syntaxError) {
		s.showHead = "SHOW BINARY LOG STATUS"
		rows, err = sqlrun.Records(ctx, s.DB, s.showHead)
	}
	if err != nil {
		return head, err
	} else if len(rows) == 0 {
		return head, fmt.Errorf("%s has no binlog", s.Endpoint)
	}
	isComma := func(r rune) bool { return r == ',' }
	s.only, s.never = strings.FieldsFunc(rows[0]["Binlog_Do_DB"], isComma), strings.FieldsFunc(rows[0]["Binlog_Ignore_DB"], isComma)
	head.File = rows[0]["File"]
	if head.Offset, err = strconv.ParseUint(rows[0]["Position"], 10, 64); err != nil {
		return head, err
	}
	if s.Dialect.MariaDB {
		err = s.DB.QueryRowContext(ctx, "SELECT @@gtid_binlog_pos").Scan(&head.GTIDs)
	} else if s.numbersTransactions() {
		head.GTIDs = rows[0]["Executed_Gtid_Set"]
	}
	return head, err
}

// Filter returns the option that keeps a schema out of the binlog, or "". It needs an earlier call of Head.
func (s *Server) Filter(schema string) string {
	switch {
	case len(s.only) > 0 && !slices.Contains(s.only, schema):
		return "binlog-do-db=" + strings.Join(s.only, ",")
	case len(s.only) == 0 && slices.Contains(s.never, schema):
		return "binlog-ignore-db=" + schema
	}
	return ""
}

// Filtered reports whether any schema is kept out of the binlog. It needs an earlier call of Head.
func (s *Server) Filtered() bool { return len(s.only)+len(s.never) > 0 }

// Continues reports whether a binlog that ends at head can hold a bookmark, made on the server with that identity.
func (s *Server) Continues(from binlog.Bookmark, identity string, head binlog.Bookmark) (bool, error) {
	if !s.numbersTransactions() || from.GTIDs == "" {
		return identity == s.Identity() && head.Reached(from.Position) && from.Offset <= math.MaxUint32, nil
	}
	if s.Dialect.MariaDB { // its sequence numbers need not ascend, so only the server can tell
		return true, nil
	}
	ours, err := mysql.ParseMysqlGTIDSet(from.GTIDs)
	if err != nil {
		return false, err
	}
	theirs, err := mysql.ParseMysqlGTIDSet(head.GTIDs)
	return err == nil && theirs.Contain(ours), err
}

// Stream starts reading the binlog.
func (s *Server) Stream(ctx context.Context, from binlog.Bookmark) (*binlog.Stream, error) {
	tls, err := s.Endpoint.BinlogTLS(ctx, s.DB)
	if err != nil {
		return nil, err
	}
	return binlog.Open(ctx, binlog.Source{
		User: s.Endpoint.User, Password: s.Endpoint.Password, TLS: tls, MariaDB: s.Dialect.MariaDB, GTIDs: s.numbersTransactions(),
		Dial: func(ctx context.Context) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, s.Endpoint.Network, s.Endpoint.Address)
		},
	}, from)
}

// Prepared returns the ids of the XA transactions that are prepared, or not yet wholly committed.
func (s *Server) Prepared(ctx context.Context) ([]string, error) {
	return sqlrun.Rows(ctx, s.DB, "XA RECOVER", func(rows *sql.Rows) (string, error) {
		var format, global, branch int64
		var data []byte
		if err := rows.Scan(&format, &global, &branch, &data); err != nil {
			return "", err
		}
		return binlog.XID(data[:global], data[global:], format), nil
	})
}

// UTF8 converts a statement from the character set that has the given collation. It gives nothing for bytes that are no text.
func (s *Server) UTF8(ctx context.Context, text string, collation uint16) (string, error) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7f }) {
		return text, nil
	}
	charset := "binary"
	if err := s.DB.QueryRowContext(ctx, "SELECT COALESCE(MAX(CHARACTER_SET_NAME), 'utf8mb4') FROM information_schema.COLLATIONS WHERE ID = ?",
		collation).Scan(&charset); err != nil || strings.HasPrefix(charset, "utf8") || charset == "binary" {
		return text, err
	}
	err := s.DB.QueryRowContext(ctx, fmt.Sprintf("SELECT COALESCE(CONVERT(x'%x' USING %s), '')", text, charset)).Scan(&text)
	return text, err
}
