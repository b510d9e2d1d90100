package inspect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"flexviews/internal/ddl"
	"flexviews/internal/layout"
	"flexviews/internal/logstore"
	"flexviews/internal/source"
	"flexviews/internal/sqlrun"
	"flexviews/internal/sqltext"
)

// probes pairs each privilege that capture needs on the install's schema with a statement that takes it. The server checks
// the privilege before it finds that the statement has nothing to work on.
var probes = []struct{ privilege, statement string }{
	{"SELECT", "SELECT 1 FROM fv$absent"},
	{"INSERT", "INSERT INTO fv$absent VALUES (1)"},
	{"UPDATE", "UPDATE fv$absent SET a = 1"},
	{"DELETE", "DELETE FROM fv$absent"},
	{"CREATE", "CREATE TABLE fv$absent (a INT, a INT)"},
	{"ALTER", "ALTER TABLE fv$absent ADD a INT"},
	{"DROP", "DROP TABLE fv$absent"},
	{"CREATE TEMPORARY TABLES", "CREATE TEMPORARY TABLE fv$absent (a INT, a INT)"},
	{"EXECUTE", "DO _lock_name('')"},
}

func installPrivileges() (privileges []string) {
	for _, probe := range probes {
		privileges = append(privileges, probe.privilege)
	}
	return privileges
}

func grant(ctx context.Context, server *source.Server, privileges, on string) string {
	account := "the account@its host"
	_ = server.DB.QueryRowContext(ctx, "SELECT CURRENT_USER()").Scan(&account) // the fix is of use without it
	at := strings.LastIndexByte(account, '@')
	return fmt.Sprintf("GRANT %s ON %s TO %s@%s", privileges, on, sqltext.String(account[:at]), sqltext.String(account[at+1:]))
}

func (c *checker) grantOnInstall(ctx context.Context, privileges string) string {
	return grant(ctx, c.Target, privileges, sqltext.Name(c.schema)+".*")
}

// checkReplicationGrants is given the error that asking for the replica's status ended with.
func (c *checker) checkReplicationGrants(ctx context.Context, replicaStatus error) {
	privileges := "REPLICATION SLAVE, REPLICATION CLIENT"
	if c.Source.Dialect.MariaDB {
		privileges = "REPLICATION SLAVE, BINLOG MONITOR, SLAVE MONITOR"
	}
	c.require("privileges to read the binlog", errors.Join(replicaStatus, readBinlog(ctx, c.Source)), grant(ctx, c.Source, privileges, "*.*"))
}

func readBinlog(ctx context.Context, server *source.Server) error {
	head, err := server.Head(ctx)
	if err != nil {
		return err
	}
	stream, err := server.Stream(ctx, head)
	if err != nil {
		return err
	}
	defer stream.Close()
	_, err = stream.Next(time.After(10 * time.Second))
	return err
}

func (c *checker) checkInstallGrants(ctx context.Context, conn *sql.Conn) bool {
	var lacking []string
	for _, probe := range probes {
		if _, err := conn.ExecContext(ctx, probe.statement); sqlrun.Denied(err) {
			lacking = append(lacking, probe.privilege)
		}
	}
	var err error
	if len(lacking) > 0 {
		err = errors.New("the account lacks " + strings.Join(lacking, ", "))
	}
	return c.require("privileges on the schema "+c.schema, err, c.grantOnInstall(ctx, strings.Join(lacking, ", ")))
}

// checkTables looks at the logged tables, and at those whose foreign keys cascade to them.
func (c *checker) checkTables(ctx context.Context, logs []logstore.Log) error {
	conn, err := logstore.Conn(ctx, c.Source.DB)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	var tables []ddl.Name
	for _, log := range logs {
		tables = append(tables, log.Table)
	}
	before := len(c.Findings)
	for i := 0; i < len(tables); i++ {
		table, subject := tables[i], "table "+tables[i].String()
		if filter := c.Source.Filter(table.Schema); filter != "" {
			c.require(subject, fmt.Errorf("%s keeps it out of the binlog", filter), "take that option out of the server's option file and restart it")
		}
		switch present, err := (layout.Reader{Conn: conn, Dialect: c.Source.Dialect}).Read(ctx, table); {
		case sqlrun.Denied(err):
			c.require(subject, err, grant(ctx, c.Source, "SELECT", table.Quoted()))
		case sqlrun.Missing(err) && i < len(logs):
			c.warn(subject, "it has a log but does not exist",
				fmt.Sprintf("create it, or CALL %s.drop_mvlog(%s, %s)", sqltext.Name(c.schema), sqltext.String(table.Schema), sqltext.String(table.Table)))
		case sqlrun.Missing(err):
		case err != nil:
			return err
		default:
			for _, key := range present.ForeignKeys {
				if key.Acts() && !slices.Contains(tables, key.Parent) {
					tables = append(tables, key.Parent)
				}
			}
		}
	}
	if len(c.Findings) == before {
		c.require(fmt.Sprintf("logged tables (%d) are readable and in the binlog", len(logs)), nil, "")
	}
	return nil
}
