package binlog

import (
	"encoding/binary"
	"strings"

	"github.com/go-mysql-org/go-mysql/replication"
)

// controls are the statements that the server writes itself to mark out a transaction, by how they start.
var controls = []struct {
	prefix string
	kind   Kind
	last   bool
}{
	{"SAVEPOINT ", Savepoint, false},
	{"ROLLBACK TO ", RollbackTo, false},
	{"COMMIT", Commit, true},
	{"ROLLBACK", Rollback, true},
	{"XA START ", XAStart, false},
	{"XA END ", Other, false},
	{"XA COMMIT ", XACommit, true},
	{"XA ROLLBACK ", XARollback, true},
	{"BEGIN", Other, false},
}

func (d *decoder) decodeQuery(header *replication.EventHeader, query *replication.QueryEvent) Event {
	text := string(query.Query)
	for _, control := range controls {
		if rest, ok := strings.CutPrefix(text, control.prefix); ok {
			d.transaction.explicit = true
			return Event{Kind: control.kind, Last: control.last, Text: strings.ToLower(strings.Trim(rest, "`\""))}
		}
	}
	event := Event{Kind: Statement, Last: !d.transaction.explicit, Schema: string(query.Schema), Text: text, Session: decodeSession(query.StatusVars)}
	event.Session.UsesTemporary = header.Flags&replication.LOG_EVENT_THREAD_SPECIFIC_F != 0
	if d.transaction.void {
		event.Kind = Other
	}
	return event
}

// decodeSession reads a statement's status variables as far as the character set, which both servers write early.
func decodeSession(status []byte) Session {
	const flags, sqlMode, autoIncrement, charset, catalog = 0, 1, 3, 4, 6
	var session Session
	for len(status) > 2 {
		code, value, size := status[0], status[1:], 4
		switch {
		case code == flags, code == autoIncrement:
		case code == catalog:
			size = 1 + int(value[0])
		case code == sqlMode && len(value) >= 8:
			session.SQLMode, size = binary.LittleEndian.Uint64(value), 8
		case code == charset:
			session.Collation = binary.LittleEndian.Uint16(value)
			return session
		default:
			return session
		}
		status = value[min(size, len(value)):]
	}
	return session
}
