package inspect

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"text/tabwriter"

	"flexviews/internal/capture"
	"flexviews/internal/logstore"
	"flexviews/internal/sqlrun"
)

// Status is how an install stands. A nil pointer is SQL's NULL.
type Status struct {
	Running        bool     `json:"running"`
	Process        *string  `json:"process"`
	LagSeconds     *float64 `json:"lag_seconds"`
	BinlogFile     string   `json:"binlog_file"`
	BinlogPosition uint64   `json:"binlog_position"`
	GTIDSet        *string  `json:"gtid_set"`
	LastUOWID      int64    `json:"last_uow_id"`
	LastError      *string  `json:"last_error"`
	Logs           []Log    `json:"logs"`
	Views          []View   `json:"views"`
}

// Log is one change log. Rows and Bytes are the server's estimates.
type Log struct {
	Schema        string  `json:"table_schema"`
	Table         string  `json:"table_name"`
	Name          string  `json:"log"`
	Active        bool    `json:"active"`
	Rows          int64   `json:"rows"`
	Bytes         int64   `json:"bytes"`
	HeadUOWID     int64   `json:"head_uow_id"`
	PurgedToUOWID int64   `json:"purged_to_uow_id"`
	LastGap       *string `json:"last_gap"`
}

// View is a row of mview_status.
type View struct {
	Schema           string   `json:"mview_schema"`
	Name             string   `json:"mview_name"`
	State            *string  `json:"state"`
	RefreshedToUOWID *int64   `json:"refreshed_to_uow_id"`
	LagSeconds       *float64 `json:"lag_seconds"`
	LastMethod       *string  `json:"last_method"`
	LastReason       *string  `json:"last_reason"`
	LastError        *string  `json:"last_error"`
}

const logsQuery = `
	SELECT l.table_schema, l.table_name, l.mvlog_name, l.active_flag, COALESCE(t.TABLE_ROWS, 0), COALESCE(t.DATA_LENGTH, 0), s.head_uow_id, s.purged_to_uow_id,
	       (SELECT reason FROM mvlog_gaps g WHERE g.log_id = l.log_id AND kind = 'ROWS' ORDER BY uow_id DESC LIMIT 1)
	FROM mvlogs l JOIN mvlog_state s ON s.log_id = l.log_id
	LEFT JOIN information_schema.TABLES t ON t.TABLE_SCHEMA = DATABASE() AND CAST(t.TABLE_NAME AS BINARY) = CAST(l.mvlog_name AS BINARY)
	ORDER BY l.table_schema, l.table_name`

// ReadStatus asks the server that has the install.
func ReadStatus(ctx context.Context, config capture.Config) (*Status, error) {
	if len(config.Targets) > 0 {
		config.Sources, config.Targets = config.Targets, nil
	}
	servers, err := config.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer servers.Close()
	conn, err := logstore.Conn(ctx, servers.Target.DB)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	if err := (logstore.Catalog{Conn: conn}).CheckFormat(ctx); err != nil {
		return nil, err
	}
	if !servers.Target.Dialect.MariaDB { // or table sizes are a day old
		if _, err := conn.ExecContext(ctx, "SET information_schema_stats_expiry = 0"); err != nil {
			return nil, err
		}
	}
	s := new(Status)
	if err := conn.QueryRowContext(ctx, "SELECT running, process, lag_seconds, binlog_file, binlog_position, gtid_set, last_uow_id, last_error FROM cdc_status").
		Scan(&s.Running, &s.Process, &s.LagSeconds, &s.BinlogFile, &s.BinlogPosition, &s.GTIDSet, &s.LastUOWID, &s.LastError); err != nil {
		return nil, err
	}
	if s.Logs, err = sqlrun.Rows(ctx, conn, logsQuery, func(rows *sql.Rows) (l Log, err error) {
		err = rows.Scan(&l.Schema, &l.Table, &l.Name, &l.Active, &l.Rows, &l.Bytes, &l.HeadUOWID, &l.PurgedToUOWID, &l.LastGap)
		return l, err
	}); err != nil {
		return nil, err
	}
	s.Views, err = sqlrun.Rows(ctx, conn, `SELECT mview_schema, mview_name, state, refreshed_to_uow_id, lag_seconds, last_method, last_reason, last_error
		FROM mview_status ORDER BY mview_schema, mview_name`, func(rows *sql.Rows) (v View, err error) {
		err = rows.Scan(&v.Schema, &v.Name, &v.State, &v.RefreshedToUOWID, &v.LagSeconds, &v.LastMethod, &v.LastReason, &v.LastError)
		return v, err
	})
	return s, err
}

// String lays the status out as tables.
func (s *Status) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // a strings.Builder does not fail
	}
	row("flexcdc", map[bool]string{true: "running: " + show(s.Process), false: "not running"}[s.Running])
	row("lag (seconds)", show(s.LagSeconds))
	row("position", fmt.Sprintf("%s:%d", s.BinlogFile, s.BinlogPosition))
	row("GTIDs", show(s.GTIDSet))
	row("last uow_id", show(&s.LastUOWID))
	row("last error", show(s.LastError))
	row()
	row("TABLE", "LOG", "ON", "ROWS", "BYTES", "HEAD", "PURGED TO", "LAST GAP")
	for _, l := range s.Logs {
		row(l.Schema+"."+l.Table, l.Name, show(&l.Active), show(&l.Rows), show(&l.Bytes), show(&l.HeadUOWID), show(&l.PurgedToUOWID), show(l.LastGap))
	}
	row()
	row("VIEW", "STATE", "REFRESHED TO", "LAG", "LAST METHOD", "LAST REASON", "LAST ERROR")
	for _, v := range s.Views {
		row(v.Schema+"."+v.Name, show(v.State), show(v.RefreshedToUOWID), show(v.LagSeconds), show(v.LastMethod), show(v.LastReason), show(v.LastError))
	}
	_ = table.Flush()
	return text.String()
}

func show[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}
