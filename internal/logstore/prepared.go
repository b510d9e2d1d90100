package logstore

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"

	"flexviews/internal/binlog"
	"flexviews/internal/sqlrun"
	"flexviews/internal/sqltext"
)

// Stage holds the events of an XA transaction in cdc_prepared, from its first event to its commit or rollback.
type Stage struct {
	id    int64
	steps int64
}

// NewStage returns an empty stage.
func NewStage() *Stage { return &Stage{id: rand.Int64()} }

// Stage adds an event. Rows that exceed the packet limit are stored without their images.
func (w *Writer) Stage(stage *Stage, event binlog.Event) {
	if len(event.Data) > w.maxPacket-w.packet() {
		event.Data = nil
	}
	stage.steps++
	w.addWithBytes(fmt.Sprintf("INSERT INTO cdc_prepared (stage_id, step, kind, server_id, no_foreign_keys, table_id, table_schema, table_name, label, data) "+
		"VALUES (%d, %d, %d, %d, %t, %d, %s, %s, %s, ", stage.id, stage.steps, event.Kind, event.ServerID, event.NoForeignKeys, event.TableID,
		sqltext.String(event.Schema), sqltext.String(event.Table), sqltext.String(event.Text)), event.Data)
}

// Staged returns the prepared transactions by their ids.
func (c Catalog) Staged(ctx context.Context) (map[string]*Stage, error) {
	staged := map[string]*Stage{}
	_, err := sqlrun.Rows(ctx, c, fmt.Sprintf("SELECT label, stage_id, step FROM cdc_prepared WHERE kind = %d", binlog.XAPrepare),
		func(rows *sql.Rows) (xid string, err error) {
			var stage Stage
			err = rows.Scan(&xid, &stage.id, &stage.steps)
			staged[xid] = &stage
			return xid, err
		})
	return staged, err
}

// Replay passes a stage's events to apply, a few at a time.
func (w *Writer) Replay(ctx context.Context, stage *Stage, apply func(binlog.Event) error) error {
	const page = 16
	if err := w.flush(ctx, false); err != nil {
		return err
	}
	for done := int64(0); done < stage.steps; done += page {
		if err := w.land(); err != nil {
			return err
		}
		events, err := sqlrun.Rows(ctx, w.conn, fmt.Sprintf("SELECT kind, server_id, no_foreign_keys, table_id, table_schema, table_name, label, data "+
			"FROM cdc_prepared WHERE stage_id = %d AND step > %d ORDER BY step LIMIT %d", stage.id, done, page),
			func(rows *sql.Rows) (e binlog.Event, err error) {
				err = rows.Scan(&e.Kind, &e.ServerID, &e.NoForeignKeys, &e.TableID, &e.Schema, &e.Table, &e.Text, &e.Data)
				return e, err
			})
		if err != nil {
			return err
		}
		for _, event := range events {
			if err := apply(event); err != nil {
				return err
			}
		}
	}
	return nil
}

// Discard forgets a stage.
func (w *Writer) Discard(stage *Stage) {
	w.add("DELETE FROM cdc_prepared WHERE stage_id = %d", stage.id)
}
