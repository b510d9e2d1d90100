// Package logstore reads and writes the logs and capture's part of the catalog. Its connections have the install's schema
// as their default, and the settings that Configure gives them.
package logstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/render"
	"flexviews/internal/sqlrun"
	"flexviews/internal/sqltext"
)

// Errors that no retry cures.
var (
	ErrNotInstalled = errors.New("there is no install")
	ErrFormat       = errors.New("the catalog has another format")
)

// Configure returns the driver settings for a default schema, which may be empty.
func Configure(schema string) func(*mysql.Config) {
	return func(config *mysql.Config) {
		config.DBName, config.MultiStatements, config.InterpolateParams = schema, true, false
		config.MaxAllowedPacket = 0 // the server's
		config.Logger = &mysql.NopLogger{}
		config.Params = map[string]string{
			"time_zone": "'+00:00'", "sql_mode": "'STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO'", "autocommit": "1",
			"completion_type": "0", "sql_select_limit": "18446744073709551615", "sql_safe_updates": "0", "sql_quote_show_create": "1",
			"lock_wait_timeout": "10", "innodb_lock_wait_timeout": "10",
		}
	}
}

// Conn takes one connection from a pool, and gives it the settings that differ from server to server.
func Conn(ctx context.Context, db *sql.DB) (*sql.Conn, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err = conn.ExecContext(ctx, `SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
		SET wait_timeout = 60 /*!80030 , show_gipk_in_create_table_and_information_schema = ON */ /*M! , check_constraint_checks = OFF, max_statement_time = 0 */`); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// Catalog reads the catalog, and makes those changes that cannot wait for a Writer's commit.
type Catalog struct{ *sql.Conn }

// Log is a row of mvlogs.
type Log struct {
	ID             int64
	Name           string // of the log's table; no later log has it
	Table          ddl.Name
	Active, Remote bool
}

// Progress is the row of cdc_position.
type Progress struct {
	binlog.Bookmark
	Stamp    int64 // new with each commit; 0 before the first
	Awaited  int64 // a Stamp that the binlog must yet be seen to hold, or 0
	Identity string
	ServerID uint32
	UOW, GSN int64
	Time     time.Time     // of the last unit of work
	Behind   time.Duration // how old the last transaction read was, if there was a backlog
}

// CheckFormat fails unless the catalog is one that this program understands.
func (c Catalog) CheckFormat(ctx context.Context) error {
	var version int
	switch err := c.QueryRowContext(ctx, "SELECT version FROM catalog_format").Scan(&version); {
	case sqlrun.Missing(err):
		return ErrNotInstalled
	case err != nil:
		return err
	case version > render.CatalogFormat:
		return fmt.Errorf("%w: format %d is newer than this flexcdc, which knows %d; upgrade flexcdc", ErrFormat, version, render.CatalogFormat)
	case version < render.CatalogFormat:
		return fmt.Errorf("%w: format %d is older than this flexcdc's %d; source the newer install.sql", ErrFormat, version, render.CatalogFormat)
	}
	return nil
}

// Progress returns where capture stopped.
func (c Catalog) Progress(ctx context.Context) (p Progress, err error) {
	var microseconds int64
	err = c.QueryRowContext(ctx, `SELECT stamp, awaited_stamp, binlog_file, binlog_position, COALESCE(gtid_set, ''), source_identity, server_id,
		last_uow_id, last_gsn, last_commit_microseconds FROM cdc_position`).
		Scan(&p.Stamp, &p.Awaited, &p.File, &p.Offset, &p.GTIDs, &p.Identity, &p.ServerID, &p.UOW, &p.GSN, &microseconds)
	p.Time = time.UnixMicro(max(microseconds, 1e6)) // the least TIMESTAMP
	return p, err
}

// Distrust makes the next start treat the stored position as lost.
func (c Catalog) Distrust(ctx context.Context) error {
	_, err := c.ExecContext(ctx, "UPDATE cdc_position SET awaited_stamp = -1 WHERE stamp <> 0")
	return err
}

// Logs returns the present rows of mvlogs.
func (c Catalog) Logs(ctx context.Context) ([]Log, error) { return c.logs(ctx, "TRUE") }

func (c Catalog) logs(ctx context.Context, where string) ([]Log, error) {
	return sqlrun.Rows(ctx, c, "SELECT log_id, mvlog_name, table_schema, table_name, active_flag, is_remote FROM mvlogs WHERE "+where,
		func(rows *sql.Rows) (l Log, err error) {
			err = rows.Scan(&l.ID, &l.Name, &l.Table.Schema, &l.Table.Table, &l.Active, &l.Remote)
			return l, err
		})
}

// AddLog returns a table's log, which it registers if there is none. A view's table gets none.
func (c Catalog) AddLog(ctx context.Context, table ddl.Name, remote bool) (*Log, error) {
	schema, name := sqltext.String(table.Schema), sqltext.String(table.Table)
	if _, err := c.ExecContext(ctx, fmt.Sprintf("CALL _add_log(%s, %s, %t, '')", schema, name, remote)); err != nil {
		return nil, err
	}
	logs, err := c.logs(ctx, "table_schema = "+schema+" AND table_name = "+name)
	if len(logs) == 0 {
		return nil, err
	}
	return &logs[0], nil
}

// Unanswered returns the signals that wait.
func (c Catalog) Unanswered(ctx context.Context) ([]int64, error) {
	return sqlrun.Rows(ctx, c, "SELECT signal_id FROM mview_signal WHERE uow_id IS NULL", sqlrun.Value[int64])
}

// AnswerEarly tells the sessions behind some signals of a uow_id that is committed already, with no commit of its own.
// It holds a named lock for each until Release.
func (c Catalog) AnswerEarly(ctx context.Context, lockPrefix string, signals []int64, uow int64) error {
	locks := make([]string, len(signals))
	for i, signal := range signals {
		locks[i] = fmt.Sprintf("GET_LOCK(%s, 0)", sqltext.String(fmt.Sprintf("%ss%d:%d", lockPrefix, signal, uow)))
	}
	_, err := c.ExecContext(ctx, "DO "+strings.Join(locks, ", "))
	return err
}

// Release takes back the early answers.
func (c Catalog) Release(ctx context.Context) error {
	_, err := c.ExecContext(ctx, "DO RELEASE_ALL_LOCKS()")
	return err
}

// Tables returns what Writer.SaveTable stored.
func (c Catalog) Tables(ctx context.Context) ([][]byte, error) {
	return sqlrun.Rows(ctx, c, "SELECT state FROM cdc_table", sqlrun.Value[[]byte])
}

// Announce records who is capturing.
func (c Catalog) Announce(ctx context.Context, process string) error {
	_, err := c.ExecContext(ctx, "UPDATE cdc_process SET process = LEFT(?, 255), started_at = NOW()", process)
	return err
}

// Pulse shows waiting sessions that capture is at work. Once it returns, all that was in the binlog before is visible.
func (c Catalog) Pulse(ctx context.Context) error {
	_, err := c.ExecContext(ctx, "UPDATE cdc_process SET pulse = pulse + 1")
	return err
}

// Report records why capture stopped; nil says that it goes on again.
func (c Catalog) Report(ctx context.Context, cause error) (err error) {
	if cause == nil {
		_, err = c.ExecContext(ctx, "UPDATE cdc_process SET last_error = NULL, last_error_time = NULL")
	} else {
		_, err = c.ExecContext(ctx, "UPDATE cdc_process SET last_error = LEFT(?, 2000), last_error_time = NOW()", cause.Error())
	}
	return err
}
