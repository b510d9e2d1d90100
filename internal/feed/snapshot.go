package feed

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"flexviews/internal/sqltext"
)

const snapshotTries = 8

// snapshot is the subject's rows as of one position. They wait in a file, so that a slow reader keeps no transaction
// open, and a read that turns out to be useless has sent nothing.
type snapshot struct {
	at   position
	file *os.File
	// first holds, for each key of a table that changed while it was read, its row as of at, or nil if it had none.
	first map[string][]byte
}

// disturbed is the reason why a read of the rows must be tried again.
type disturbed struct{ error }

// sendSnapshot sends the current rows, and returns the position that they are as of.
func (t *tail) sendSnapshot(ctx context.Context) (position, error) {
	file, err := os.CreateTemp("", "flexcdc-tail")
	if err != nil {
		return position{}, final{err}
	}
	defer file.Close()
	if err := os.Remove(file.Name()); err != nil {
		return position{}, final{err}
	}
	read := t.readTable
	if t.view {
		read = t.readView
	}
	for try := 1; ; try++ {
		s := snapshot{file: file}
		err := read(ctx, &s)
		if err == nil {
			return s.at, s.send(ctx, t.Sink)
		}
		if _, again := errors.AsType[disturbed](err); !again {
			return position{}, err
		}
		if try == snapshotTries {
			return position{}, final{fmt.Errorf("no snapshot of %s in %d tries: %w", t.subject(), try, err)}
		}
		pause(ctx, shortestPause<<try)
	}
}

// readView opens the view's table first: that holds off a rebuild's RENAME, which comes before its log rows.
func (t *tail) readView(ctx context.Context, s *snapshot) error {
	return t.inSnapshot(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "SELECT 1 FROM "+sqltext.Name(t.Schema, t.Name)+" LIMIT 0"); err != nil {
			return err
		}
		end, state, err := t.viewEnd(ctx, tx)
		if err != nil {
			return err
		}
		if state.busy {
			return disturbed{errors.New("a refresh is unfinished; if it was killed, refresh the view")}
		}
		s.at = end
		return t.spool(ctx, tx, "*", s)
	})
}

// readTable reads between two watermarks, and takes back what the log shows between them.
func (t *tail) readTable(ctx context.Context, s *snapshot) (err error) {
	if s.at, err = t.now(ctx); err != nil {
		return err
	}
	logged, err := t.names(ctx, `SELECT column_name FROM information_schema.columns JOIN mvlogs l ON l.log_id = ? AND NOT l.is_remote
		WHERE columns.table_schema = DATABASE() AND columns.table_name = ? ORDER BY ordinal_position`, t.id, t.log)
	if err != nil {
		return err
	}
	var columns []string // a * would leave out the invisible ones
	for _, column := range logged {
		if name := t.columnName(column); name != "" {
			columns = append(columns, sqltext.Name(name))
		}
	}
	if columns == nil {
		return final{fmt.Errorf("%s is on another server, so there is no snapshot of it", t.subject())}
	}
	if err := t.inSnapshot(ctx, func(tx *sql.Tx) error { return t.spool(ctx, tx, strings.Join(columns, ", "), s) }); err != nil {
		return err
	}
	end, err := t.now(ctx)
	if err != nil {
		return err
	}
	s.first = map[string][]byte{}
	for b := (batch{end: s.at, full: true}); b.full && b.end.before(end); {
		if b, err = t.read(ctx, b.end); err != nil {
			return err
		}
		if err := s.rewind(b, t.key != nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *snapshot) rewind(b batch, keyed bool) error {
	if len(b.gaps) > 0 {
		return disturbed{errors.New(b.gaps[0].reason)}
	}
	for _, c := range b.changes {
		if !keyed {
			return disturbed{errors.New("it is being written and has no primary key")}
		}
		if _, seen := s.first[string(c.key)]; !seen && c.sign < 0 {
			s.first[string(c.key)] = c.row
		} else if !seen {
			s.first[string(c.key)] = nil
		}
	}
	return nil
}

// spool writes a line for each row: its key, a tab, and the row. JSON holds neither a tab nor a line break.
func (t *tail) spool(ctx context.Context, tx *sql.Tx, columns string, s *snapshot) error {
	rows, err := tx.QueryContext(ctx, "SELECT "+columns+" FROM "+sqltext.Name(t.Schema, t.Name)+" WHERE ?", true) // the argument gets the binary protocol
	if err != nil {
		return err
	}
	defer rows.Close()
	encoder, err := newEncoder(rows, t.key, func(name string) string { return name })
	if err != nil {
		return err
	}
	if err := s.file.Truncate(0); err != nil {
		return final{err}
	}
	out := bufio.NewWriter(io.NewOffsetWriter(s.file, 0))
	for rows.Next() {
		key, row, err := encoder.scan(rows)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\t%s\n", key, row)
	}
	if err := out.Flush(); err != nil {
		return final{err}
	}
	return rows.Err()
}

func (s *snapshot) send(ctx context.Context, sink Sink) error {
	var messages []Message
	var size int
	var err error
	flush := func() { err, messages, size = sink.Send(ctx, messages), nil, 0 }
	add := func(key, row []byte) {
		messages, size = append(messages, change{position: s.at, sign: 1, key: key, row: row}.message(true)), size+len(row)
		if len(messages) == batchRows || size >= batchBytes {
			flush()
		}
	}
	for in := bufio.NewReader(s.file); err == nil; {
		var line []byte
		if line, err = in.ReadBytes('\n'); err == nil {
			key, row, _ := bytes.Cut(line[:len(line)-1], []byte("\t"))
			if _, changed := s.first[string(key)]; !changed {
				add(key, row)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	for key, row := range s.first {
		if row != nil && err == nil {
			add([]byte(key), row)
		}
	}
	if err == nil {
		flush()
	}
	return asFinal(err)
}
