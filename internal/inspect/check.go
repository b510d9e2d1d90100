// Package inspect tells an operator what is wrong and how capture stands. It changes nothing on a server.
package inspect

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"flexviews/internal/capture"
	"flexviews/internal/logstore"
	"flexviews/internal/source"
	"flexviews/internal/sqlrun"
)

// minRetention is the shortest life of binlog files that draws no warning.
const minRetention = 24 * time.Hour

// Finding is the outcome of one check.
type Finding struct {
	Subject string
	Problem string // empty if all is well
	Fix     string
	Warning bool // capture works all the same
}

// Findings are in the order checked.
type Findings []Finding

// Failures counts the findings that keep capture from working.
func (all Findings) Failures() (count int) {
	for _, f := range all {
		if f.Problem != "" && !f.Warning {
			count++
		}
	}
	return count
}

func (all Findings) String() string {
	var text strings.Builder
	for _, f := range all {
		verdict := "FAIL"
		if f.Warning {
			verdict = "warn"
		}
		if f.Problem == "" {
			fmt.Fprintf(&text, "ok    %s\n", f.Subject)
		} else {
			fmt.Fprintf(&text, "%s  %s: %s\n      fix: %s\n", verdict, f.Subject, strings.ReplaceAll(f.Problem, "\n", "; "), f.Fix)
		}
	}
	return text.String()
}

type checker struct {
	capture.Servers
	Findings
	schema string
}

func (c *checker) require(subject string, err error, fix string) bool {
	finding := Finding{Subject: subject}
	if err != nil {
		finding.Problem, finding.Fix = err.Error(), fix
	}
	c.Findings = append(c.Findings, finding)
	return err == nil
}

func (c *checker) warn(subject, problem, fix string) {
	c.Findings = append(c.Findings, Finding{Subject: subject, Problem: problem, Fix: fix, Warning: true})
}

// Check goes through the settings, the privileges and the install. It fails only if it cannot log in.
func Check(ctx context.Context, config capture.Config) (Findings, error) {
	c := &checker{schema: config.Schema}
	var unusable, err error
	if c.Servers, unusable = config.Connect(ctx); unusable != nil {
		config.Schema = ""
		if c.Servers, err = config.Connect(ctx); err != nil {
			return nil, err
		}
	}
	defer c.Close()
	c.require(fmt.Sprintf("connected to %s, version %s", c.Source.Endpoint, c.Source.Variable("version")), nil, "")
	c.checkBinlog(ctx)
	c.checkSetting(c.Target.Writable())
	install := fmt.Sprintf("fvgen --schema=%s | mysql", c.schema)
	switch subject := "install in the schema " + c.schema; {
	case sqlrun.Denied(unusable):
		c.require(subject, unusable, c.grantOnInstall(ctx, strings.Join(installPrivileges(), ", ")))
	case errors.Is(unusable, logstore.ErrNotInstalled):
		c.require(subject, unusable, install)
	case unusable != nil:
		c.require("a server to write to", unusable, "promote one of the servers: STOP REPLICA; SET GLOBAL read_only = OFF")
	default:
		err = c.checkInstall(ctx, subject, install)
	}
	return c.Findings, err
}

func (c *checker) checkSetting(setting source.Setting) {
	c.require(setting.Name+" = "+setting.Want, setting.Err(), setting.Fix)
}

func (c *checker) checkBinlog(ctx context.Context) {
	settings, err := c.Source.Settings(ctx)
	for _, setting := range settings {
		c.checkSetting(setting)
	}
	if c.Source.Variable("log_bin") != "ON" {
		return
	}
	c.checkReplicationGrants(ctx, err)
	if err := c.Hidden(ctx, c.schema); errors.Is(err, capture.ErrSetting) {
		c.require("binlog filters", err, "take that option out of the server's option file and restart it")
	} else if c.Source.Filtered() {
		c.warn("binlog filters", "DDL is filtered by the session's default database, so a TRUNCATE or ALTER of a logged table can go unseen",
			"take binlog-do-db and binlog-ignore-db out of the server's option file and restart it")
	}
	if c.Source.Variable("binlog_row_value_options") != "" {
		c.warn("binlog_row_value_options", "a partial update of a JSON column is a gap, which rebuilds views", "SET PERSIST binlog_row_value_options = ''")
	}
	if seconds, _ := strconv.Atoi(c.Source.Variable("binlog_expire_logs_seconds")); seconds > 0 && seconds < int(minRetention.Seconds()) {
		c.warn("binlog_expire_logs_seconds", fmt.Sprintf("if flexcdc stops for %d seconds, every view may have to be rebuilt", seconds),
			fmt.Sprintf("SET GLOBAL binlog_expire_logs_seconds = %.0f, and the same in the server's option file", minRetention.Seconds()))
	}
	domain := c.Target.Variable("gtid_domain_id")
	if c.Target.Variable("gtid_strict_mode") == "ON" && strings.Contains(","+c.Target.Variable("gtid_slave_pos"), ","+domain+"-") {
		c.warn("gtid_domain_id", "if this server is a replica, writing in its primary's domain "+domain+" stops replication",
			"SET GLOBAL gtid_domain_id to a number that no other server uses, and the same in the server's option file")
	}
}

func (c *checker) checkInstall(ctx context.Context, subject, install string) error {
	conn, err := logstore.Conn(ctx, c.Target.DB)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	catalog := logstore.Catalog{Conn: conn}
	granted := c.checkInstallGrants(ctx, conn)
	if err := catalog.CheckFormat(ctx); sqlrun.Denied(err) || !c.require(subject, err, "use the flexcdc and the install script of one release: "+install) {
		return nil
	}
	logs, err := catalog.Logs(ctx)
	if err != nil || !granted {
		return err
	}
	return c.checkTables(ctx, logs)
}
