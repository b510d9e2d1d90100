package logstore

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"flexviews/internal/ddl"
	"flexviews/internal/rowimage"
	"flexviews/internal/sqltext"
)

// GapKind says what a gap hits.
type GapKind string

// The kinds of gap, as mvlog_gaps has them.
const (
	GapRows   GapKind = "ROWS"
	GapColumn GapKind = "COLUMN"
	GapKey    GapKind = "KEY"
)

// Writer gathers the work of many source transactions, and commits it together with the position after them.
// It holds about one packet of that work in memory; the rest waits in its open transaction on the server.
type Writer struct {
	Progress
	Totals Totals
	// OnRefusal is told when the server turns down a log's rows. They have become a gap by then.
	OnRefusal func(log Log, cause error)

	sender
	row         rowimage.SQL
	inserts     map[int64]*statement // the INSERT that each log's next rows join
	unit        map[int64]*Log       // the logs that the open unit of work has rows or gaps in
	savesTables bool
	heads       map[int64]int64
	units       []byte // values for mview_uow
	gaps        []byte // values for mvlog_gaps
}

// Totals counts what a Writer was given.
type Totals struct{ Units, Rows, Gaps int64 }

// NewWriter goes on from the stored progress. No one else may use conn while a transaction is open on it.
func NewWriter(ctx context.Context, conn *sql.Conn) (w *Writer, err error) {
	w = &Writer{sender: sender{conn: conn}, inserts: map[int64]*statement{}, unit: map[int64]*Log{}, heads: map[int64]int64{}}
	w.refused = w.replaceByGap
	if err := conn.QueryRowContext(ctx, "SELECT @@max_allowed_packet, @@local_infile").Scan(&w.maxPacket, &w.canLoad); err != nil {
		return nil, err
	}
	w.Progress, err = Catalog{conn}.Progress(ctx)
	return w, err
}

// Dirty reports whether there is anything to commit but a position.
func (w *Writer) Dirty() bool { return w.begun || len(w.queue) > 0 || len(w.units) > 0 }

// Owes reports whether a unit of work or a table's state awaits the commit.
func (w *Writer) Owes() bool { return len(w.heads) > 0 || w.savesTables }

// Gap records that the open unit of work changed a table in a way that its log does not show.
func (w *Writer) Gap(log Log, kind GapKind, column, reason string) {
	w.unit[log.ID] = &log
	w.addGap(log, w.UOW+1, kind, column, reason)
}

func (w *Writer) addGap(log Log, uow int64, kind GapKind, column, reason string) {
	w.Totals.Gaps++
	w.gaps = fmt.Appendf(w.gaps, ",(%d,%d,'%s',%s,%s)", log.ID, uow, kind, sqltext.String(column), sqltext.String(fmt.Sprintf("%.1000s", reason)))
	if len(w.gaps) > w.packet() {
		w.queueLists()
	}
}

func (w *Writer) replaceByGap(failed *statement) {
	for uow := failed.firstUOW; uow <= failed.lastUOW; uow++ {
		w.addGap(*failed.log, uow, GapRows, "", fmt.Sprintf("rows of %s could not be written to its log: %v", failed.log.Table, failed.refusal))
	}
	w.OnRefusal(*failed.log, failed.refusal)
}

// EndUnit closes the open unit of work, which gets a uow_id if it has a row or a gap.
func (w *Writer) EndUnit(committed time.Time) {
	if len(w.unit) == 0 {
		return
	}
	w.UOW++
	w.Totals.Units++
	if committed.After(w.Time) { // uow_from_dtime relies on times that never go back
		w.Time = committed
	}
	w.units = strconv.AppendInt(append(w.units, ",("...), w.UOW, 10)
	w.units = append(w.Time.UTC().AppendFormat(append(w.units, ",'"...), "2006-01-02 15:04:05.999999"), "')"...)
	for id := range w.unit {
		w.heads[id] = w.UOW
	}
	clear(w.unit)
}

// Answer tells the sessions behind these signals that all up to the last closed unit of work is logged.
func (w *Writer) Answer(signals []int64) {
	for some := range slices.Chunk(signals, 1000) {
		w.add("UPDATE mview_signal SET uow_id = %d WHERE signal_id IN (%s) AND uow_id IS NULL", w.UOW, numberList(some))
	}
}

// SaveTable stores what is known of a table at this position; nil forgets it.
func (w *Writer) SaveTable(table ddl.Name, state []byte) {
	w.savesTables = true
	schema, name := sqltext.String(table.Schema), sqltext.String(table.Table)
	if state == nil {
		w.add("DELETE FROM cdc_table WHERE table_schema = %s AND table_name = %s", schema, name)
	} else {
		w.addWithBytes(fmt.Sprintf("REPLACE INTO cdc_table (table_schema, table_name, state) VALUES (%s, %s, ", schema, name), state)
	}
}

func (w *Writer) addWithBytes(head string, last []byte) {
	text := rowimage.SQL{Text: []byte(head), Apart: len(last) > w.packet()/4}
	text.Bytes("binary", last)
	text.Text = append(text.Text, ')')
	w.push(&statement{SQL: text})
}

// Spill sends the gathered work to the server, uncommitted, once it fills a packet.
func (w *Writer) Spill(ctx context.Context) error {
	if w.queued+len(w.units) < w.packet() {
		return nil
	}
	if err := w.seal(); err != nil {
		return err
	}
	w.launch(ctx)
	return nil
}

// seal waits for the batch before, and readies the next.
func (w *Writer) seal() error {
	err := w.land()
	clear(w.inserts)
	w.queueLists()
	return err
}

// flush returns once the server has all the gathered work.
func (w *Writer) flush(ctx context.Context, commit bool) error {
	if err := w.seal(); err != nil {
		return err
	}
	return w.account(w.take(commit).run(ctx))
}

// Abandon rolls back, as far as the server still listens. The Writer is of no use afterwards.
func (w *Writer) Abandon(ctx context.Context) {
	_ = w.land()
	_, _ = w.conn.ExecContext(ctx, "ROLLBACK")
}

func (w *Writer) queueLists() {
	if len(w.units) > 0 {
		w.push(&statement{into: "mview_uow", columns: "uow_id, commit_time", SQL: rowimage.SQL{Text: w.units[1:]}})
	}
	if len(w.gaps) > 0 {
		w.add("INSERT IGNORE INTO mvlog_gaps (log_id, uow_id, kind, column_name, reason) VALUES %s", w.gaps[1:])
	}
	w.units, w.gaps = nil, w.gaps[:0]
}

// Commit stores everything with the Writer's Progress, usually in one round trip. No unit of work may be open.
// It fails if the stored position is no longer the one that this Writer left.
func (w *Writer) Commit(ctx context.Context) error {
	logsAt := map[int64][]int64{}
	for id, uow := range w.heads {
		logsAt[uow] = append(logsAt[uow], id)
	}
	clear(w.heads)
	w.savesTables = false
	previous := w.Stamp
	w.Stamp = 1 + rand.Int64N(1<<62)
	for _, uow := range slices.Sorted(maps.Keys(logsAt)) {
		w.add("UPDATE mvlog_state SET head_uow_id = %d WHERE log_id IN (%s)", uow, numberList(logsAt[uow]))
	}
	behind := "NULL"
	if w.Behind > 0 {
		behind = fmt.Sprintf("NOW(6) - INTERVAL %d MICROSECOND", w.Behind.Microseconds())
	}
	w.add("UPDATE cdc_position SET stamp = IF(stamp = %d, %d, NULL), awaited_stamp = %d, binlog_file = %s, binlog_position = %d, gtid_set = NULLIF(%s, ''), "+
		"source_identity = %s, server_id = %d, last_uow_id = %d, last_gsn = %d, last_commit_microseconds = %d, behind_since = %s WHERE only_row = 1",
		previous, w.Stamp, w.Awaited, sqltext.String(w.File), w.Offset, sqltext.String(w.GTIDs),
		sqltext.String(w.Identity), w.ServerID, w.UOW, w.GSN, w.Time.UnixMicro(), behind)
	for { // a refused INSERT withdraws the commit, and leaves gaps to send first
		if err := w.flush(ctx, true); err != nil || !w.begun {
			return err
		}
	}
}

func numberList(numbers []int64) []byte {
	var list []byte
	for _, n := range numbers {
		list = strconv.AppendInt(append(list, ','), n, 10)
	}
	return list[1:]
}
