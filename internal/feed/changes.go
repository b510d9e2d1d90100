package feed

import (
	"context"
	"database/sql"
	"fmt"

	"flexviews/internal/cli"
	"flexviews/internal/sqltext"
)

// A batch ends at whichever limit it reaches first.
const (
	batchRows  = 10_000
	batchBytes = 16 << 20
)

// batch is a stretch of a log.
type batch struct {
	changes []change
	gaps    []gap
	end     position
	full    bool // the log may hold more
}

type gap struct {
	uow    int64
	reason string
}

// messages puts each gap before the rows of its transaction.
func (b batch) messages() []Message {
	messages := make([]Message, 0, len(b.changes)+len(b.gaps))
	gaps := b.gaps
	gapsUpTo := func(uow int64) {
		for ; len(gaps) > 0 && gaps[0].uow <= uow; gaps = gaps[1:] {
			messages = append(messages, gapMessage(gaps[0].uow, gaps[0].reason))
		}
	}
	for _, c := range b.changes {
		gapsUpTo(c.uow)
		messages = append(messages, c.message(false))
	}
	gapsUpTo(b.end.uow)
	return messages
}

// read returns what follows a position. It fails if any of that has been purged.
func (t *tail) read(ctx context.Context, from position) (b batch, err error) {
	b.end = from
	err = t.inSnapshot(ctx, func(tx *sql.Tx) error {
		s, err := t.state(ctx, tx)
		switch {
		case err != nil:
			return err
		case from.before(s.purged):
			return final{cli.NeedsOperator(fmt.Errorf("the changes of %s up to uow_id %d are purged or were never logged, so it cannot be followed from %d; "+
				"delete any row of it in feed_position, and start anew with --snapshot", t.subject(), s.purged.uow, from.uow))}
		case t.view:
			return t.readChanges(ctx, tx, &b)
		case !from.before(position{s.head, wholeUnit}):
			return nil
		}
		if err := t.readChanges(ctx, tx, &b); err != nil {
			return err
		}
		if !b.full {
			b.end = position{s.head, wholeUnit}
		}
		b.gaps, err = t.readGaps(ctx, tx, from.uow, b.end.uow)
		return err
	})
	return b, err
}

func (t *tail) readChanges(ctx context.Context, tx *sql.Tx, b *batch) error {
	commitTime := "(SELECT u.commit_time FROM mview_uow u WHERE u.uow_id = l.uow_id)"
	if t.view {
		commitTime = "l.fv$commit_time"
	}
	rows, err := tx.QueryContext(ctx, fmt.Sprintf(`SELECT l.uow_id, l.fv$gsn, l.dml_type, %s, l.* FROM %s l
		WHERE l.uow_id > ? OR l.uow_id = ? AND l.fv$gsn > ? ORDER BY l.uow_id, l.fv$gsn LIMIT %d`, commitTime, sqltext.Name(t.log), t.limit),
		b.end.uow, b.end.uow, b.end.gsn)
	if err != nil {
		return err
	}
	defer rows.Close()
	var c change
	encoder, err := newEncoder(rows, t.key, t.columnName, &c.uow, &c.gsn, &c.sign, &c.commitTime)
	if err != nil {
		return err
	}
	size := 0
	for !b.full && rows.Next() {
		if c.key, c.row, err = encoder.scan(rows); err != nil {
			return err
		}
		b.changes, b.end, size = append(b.changes, c), c.position, size+len(c.row)
		b.full = len(b.changes) == t.limit || size >= batchBytes
	}
	if size >= batchBytes { // the rest of this result is thrown away, so ask for less
		t.limit = len(b.changes)
	} else {
		t.limit = min(2*t.limit, batchRows)
	}
	return rows.Err()
}

func (t *tail) readGaps(ctx context.Context, tx *sql.Tx, after, upTo int64) (gaps []gap, err error) {
	rows, err := tx.QueryContext(ctx, "SELECT uow_id, reason FROM mvlog_gaps WHERE log_id = ? AND uow_id > ? AND uow_id <= ? AND kind <> 'KEY' ORDER BY uow_id", t.id, after, upTo)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var g gap
		if err := rows.Scan(&g.uow, &g.reason); err != nil {
			return nil, err
		}
		gaps = append(gaps, g)
	}
	return gaps, rows.Err()
}
