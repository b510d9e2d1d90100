package logstore

import (
	"errors"
	"fmt"
	"strconv"

	"flexviews/internal/rowimage"
	"flexviews/internal/sqltext"
)

// maxPlaceholders is the server's limit for one statement.
const maxPlaceholders = 65535

var (
	errPartialImage = errors.New("a session logged only some of its columns (binlog_row_image is not FULL)")
	errTooLarge     = errors.New("a row is too large for max_allowed_packet")
)

// Rows adds an event's images to the open unit of work. columns is what Shape returned. After an error the log lacks
// some of the images, which calls for a gap.
func (w *Writer) Rows(log *Log, columns string, table *rowimage.Table, images *rowimage.Images, serverID uint32) error {
	if images.Err == nil && !images.Complete(table.Width()) {
		return errPartialImage
	}
	for images.Next() {
		if table.History(images.Fields) {
			continue
		}
		size := 0
		for _, field := range images.Fields {
			size += len(field)
		}
		row := &w.row
		*row = rowimage.SQL{Text: append(row.Text[:0], '('), Apart: size > w.packet()/4}
		row.Text = append(strconv.AppendInt(row.Text, int64(images.Sign), 10), ',')
		row.Text = append(strconv.AppendInt(row.Text, w.UOW+1, 10), ',')
		row.Text = append(strconv.AppendInt(row.Text, int64(serverID), 10), ',')
		row.Text = strconv.AppendInt(row.Text, w.GSN+1, 10)
		if err := table.Append(row, images.Fields); err != nil {
			return err
		}
		if len(row.Text)+len(columns)+2*w.packet() > w.maxPacket || len(row.Long) > maxPlaceholders {
			return errTooLarge
		}
		w.addRow(log, columns)
	}
	return images.Err
}

func (w *Writer) addRow(log *Log, columns string) {
	insert := w.inserts[log.ID]
	alone := w.row.Lenient || len(w.row.Long) > 0
	if insert == nil || alone || len(insert.Text) > w.packet() {
		insert = &statement{into: sqltext.Name(log.Name), columns: columns, log: log, firstUOW: w.UOW + 1}
		insert.Lenient, insert.Long = w.row.Lenient, w.row.Long
		w.push(insert)
		if w.inserts[log.ID] = insert; alone {
			delete(w.inserts, log.ID)
		}
	} else {
		insert.Text = append(insert.Text, ',')
	}
	insert.Text, insert.lastUOW = append(append(insert.Text, w.row.Text...), ')'), w.UOW+1
	insert.NeedsParser = insert.NeedsParser || w.row.NeedsParser
	w.queued += len(w.row.Text)
	w.unit[log.ID] = log
	w.GSN++
	w.Totals.Rows++
}

// Undo removes the open unit's rows that came after the one with the given fv$gsn.
func (w *Writer) Undo(gsn int64) {
	if gsn == w.GSN {
		return
	}
	clear(w.inserts)
	for _, log := range w.unit {
		remove := &statement{log: log, firstUOW: w.UOW + 1, lastUOW: w.UOW + 1}
		remove.Text = fmt.Appendf(nil, "DELETE FROM %s WHERE uow_id = %d AND fv$gsn > %d", sqltext.Name(log.Name), w.UOW+1, gsn)
		w.push(remove)
	}
}
