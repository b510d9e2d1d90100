package feed

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/api"
	"flexviews/internal/cli"
	"flexviews/internal/rowset"
	"flexviews/internal/sqltext"
)

// source is the log of a view or of a table.
type source struct {
	view bool
	id   int64 // mview_id or log_id
	log  string
	key  []string
}

// state is what the catalog says of a source at one moment.
type state struct {
	head   int64    // of a table: the last uow_id with a row or a gap
	purged position // rows up to it may be gone
	busy   bool     // of a view: its table may be ahead of its log
}

var (
	tableLogColumns = []string{"dml_type", "uow_id", "fv$server_id", "fv$gsn"}
	viewLogColumns  = append([]string{"fv$commit_time", "fv$written_at"}, tableLogColumns...)
)

// columnName gives the name in the source of a column of its log, or nothing for the log's own.
func (s source) columnName(logged string) string {
	if slices.Contains(tableLogColumns, logged) || s.view && slices.Contains(viewLogColumns, logged) {
		return ""
	}
	return strings.TrimPrefix(logged, "fv$own$")
}

// find looks the subject up, and switches a view's feed on if need be.
func (t *tail) find(ctx context.Context) error {
	routines := api.New(t.db).In(t.Install)
	id, err := routines.GetID(ctx, t.Schema, t.Name)
	if err != nil {
		return err
	}
	if t.view, t.id = id.Valid, id.V; t.view {
		return t.findView(ctx, routines)
	}
	log, err := routines.GetMvlog(ctx, t.Schema, t.Name)
	switch {
	case err != nil:
		return err
	case !log.Valid:
		return final{fmt.Errorf("%s is neither a view nor a table with a change log; create_mvlog starts one", t.subject())}
	case log.V == "":
		return final{fmt.Errorf("the change log of %s is switched off; enable_mvlog switches it on", t.subject())}
	}
	t.log = log.V
	if err := t.db.QueryRowContext(ctx, "SELECT log_id FROM mvlogs WHERE mvlog_name = ?", t.log).Scan(&t.id); err != nil {
		return err
	}
	t.key, err = t.names(ctx, `SELECT column_name FROM information_schema.columns
		WHERE table_schema = ? AND table_name = ? AND column_key = 'PRI' ORDER BY ordinal_position`, t.Schema, t.Name)
	return err
}

func (t *tail) findView(ctx context.Context, routines api.Client) error {
	var enabled, fed bool
	const query = "SELECT enabled, feed OR into_table IS NOT NULL FROM mview JOIN mview_option USING (mview_id) WHERE mview_id = ?"
	if err := t.db.QueryRowContext(ctx, query, t.id).Scan(&enabled, &fed); err != nil {
		return err
	}
	if !enabled {
		return final{fmt.Errorf("the view %s is not enabled", t.subject())}
	}
	if !fed {
		if err := routines.SetOption(ctx, t.id, "feed", sql.Null[string]{V: "1", Valid: true}); err != nil {
			return err
		}
		t.Logger.Info("the option feed is now on, and stays on", "view", t.subject())
	}
	var primary sql.NullString
	err := t.db.QueryRowContext(ctx, "SELECT log_name, _primary_columns(mview_id, plan_id) FROM mview WHERE mview_id = ?", t.id).Scan(&t.log, &primary)
	if t.key = sqltext.QuotedNames(primary.String); err == nil && t.key == nil {
		t.key, err = t.names(ctx, "SELECT alias FROM mview_expr WHERE mview_id = ? AND expr_type = 'GROUP' AND NOT hidden ORDER BY position", t.id)
	}
	return err
}

func (t *tail) names(ctx context.Context, query string, args ...any) (names []string, err error) {
	set, err := rowset.Read(ctx, t.db, query, args...)
	for _, row := range set.Rows {
		names = append(names, row[0].String)
	}
	return names, err
}

func (t *tail) subject() string { return t.Schema + "." + t.Name }

// inSnapshot runs some reads that all see one moment.
func (t *tail) inSnapshot(ctx context.Context, read func(*sql.Tx) error) error {
	tx, err := t.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return read(tx)
}

func (t *tail) state(ctx context.Context, tx *sql.Tx) (s state, err error) {
	query := fmt.Sprintf("SELECT head_uow_id, purged_to_uow_id, %d, FALSE FROM mvlog_state JOIN mvlogs USING (log_id) WHERE log_id = %d", wholeUnit, t.id)
	if t.view {
		query = fmt.Sprintf("SELECT 0, log_purged_to_uow_id, log_purged_to_gsn, renaming OR dirty FROM mview WHERE mview_id = %d AND log_name = %s", t.id, sqltext.String(t.log))
	}
	err = tx.QueryRowContext(ctx, query).Scan(&s.head, &s.purged.uow, &s.purged.gsn, &s.busy)
	if errors.Is(err, sql.ErrNoRows) {
		err = t.dropped()
	}
	return s, err
}

func (t *tail) dropped() error {
	return final{cli.NeedsOperator(fmt.Errorf("the log of %s has been dropped", t.subject()))}
}

// viewEnd returns the position after all that a view's log holds.
func (t *tail) viewEnd(ctx context.Context, tx *sql.Tx) (end position, s state, err error) {
	if s, err = t.state(ctx, tx); err != nil {
		return end, s, err
	}
	err = tx.QueryRowContext(ctx, "SELECT uow_id, fv$gsn FROM "+sqltext.Name(t.log)+" ORDER BY uow_id DESC, fv$gsn DESC LIMIT 1").Scan(&end.uow, &end.gsn)
	if errors.Is(err, sql.ErrNoRows) || err == nil && end.before(s.purged) {
		return s.purged, s, nil
	}
	return end, s, err
}

// now returns the position after all that has happened. For a table it waits for flexcdc.
func (t *tail) now(ctx context.Context) (end position, err error) {
	if !t.view {
		uow, err := api.New(t.db).In(t.Install).CurrentUOW(ctx)
		return position{uow.V, wholeUnit}, err
	}
	err = t.inSnapshot(ctx, func(tx *sql.Tx) (err error) {
		end, _, err = t.viewEnd(ctx, tx)
		return err
	})
	return end, err
}
