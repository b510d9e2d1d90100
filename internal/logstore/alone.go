package logstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/sqlrun"
)

// loadFrom is the size from which LOAD DATA makes up for its extra round trips.
const loadFrom = 16 << 10

var (
	errWarning  = errors.New("a value does not fit")
	loadDataOff = []uint16{1148, 3948, 4166}
)

// blames reports whether an error is the fault of the statement's own table or values.
func blames(err error) bool {
	return sqlrun.Refused(err) && !sqlrun.Denied(err) || errors.Is(err, errWarning)
}

// head returns what goes before the statement's Text.
func (s *statement) head() string {
	switch {
	case s.into == "":
		return ""
	case s.Lenient:
		return "INSERT IGNORE INTO " + s.into + " (" + s.columns + ") VALUES "
	}
	return "INSERT INTO " + s.into + " (" + s.columns + ") VALUES "
}

// alone reports whether a statement cannot share its round trip.
func (s *sender) alone(next *statement) bool {
	return len(next.Long) > 0 || s.canLoad && next.into != "" && !next.NeedsParser && len(next.Text) >= loadFrom
}

func (s *sender) runAlone(ctx context.Context, next *statement) error {
	if len(next.Long) == 0 {
		return s.load(ctx, next)
	}
	values := make([]any, len(next.Long))
	for i, value := range next.Long {
		values[i] = value
	}
	_, err := s.conn.ExecContext(ctx, next.head()+string(next.Text), values...)
	return err
}

// load gives an INSERT's list of values to LOAD DATA, which reads it much faster than the SQL parser does.
func (s *sender) load(ctx context.Context, insert *statement) error {
	name := fmt.Sprint(rand.Uint64())
	mysql.RegisterReaderHandler(name, func() io.Reader {
		return io.MultiReader(bytes.NewReader(insert.Text[1:]), bytes.NewReader([]byte(",(")))
	})
	defer mysql.DeregisterReaderHandler(name)
	_, err := s.conn.ExecContext(ctx, fmt.Sprintf(`LOAD DATA LOCAL INFILE 'Reader::%s' INTO TABLE %s CHARACTER SET binary
		FIELDS TERMINATED BY ',' ENCLOSED BY '''' LINES TERMINATED BY '),(' (%s)`, name, insert.into, insert.columns))
	if sqlrun.Is(err, loadDataOff...) { // switched off since we connected; the next session will know
		return errors.New(err.Error())
	} else if err != nil {
		return err
	}
	// LOCAL turns every error about a row into a warning.
	warnings, err := sqlrun.Records(ctx, s.conn, "SHOW WARNINGS LIMIT 1")
	if len(warnings) > 0 {
		return fmt.Errorf("%w: %s", errWarning, warnings[0]["Message"])
	}
	return err
}
