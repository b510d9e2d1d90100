package binlog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-mysql-org/go-mysql/mysql"
	"github.com/go-mysql-org/go-mysql/replication"
	"github.com/google/uuid"
	"github.com/klauspost/compress/zstd"
)

// Flags of MariaDB's GTID event.
const (
	flagPreparedXA  = 64
	flagCompletedXA = 128
	extraVoidAlter  = 2 | 8
)

// decoder turns the server's events into ours, and keeps track of where they are.
type decoder struct {
	flavor   string
	parser   *replication.BinlogParser
	checksum int // bytes at the end of each event

	at          Position
	transaction Transaction
	gtids       mysql.GTIDSet // of the finished transactions; nil until the head of a file tells them
	openGTID    replication.Event

	unzip   *zstd.Decoder
	payload io.Reader // the rest of a compressed transaction
}

func (d *decoder) start(source Source, from Bookmark) (err error) {
	d.flavor = mysql.MySQLFlavor
	if source.MariaDB {
		d.flavor = mysql.MariaDBFlavor
	}
	d.parser = replication.NewBinlogParser()
	d.parser.SetFlavor(d.flavor)
	if source.GTIDs && from.GTIDs != "" {
		d.gtids, err = mysql.ParseGTIDSet(d.flavor, from.GTIDs)
	} else {
		d.at = from.Position
	}
	return err
}

// Position returns the end of the last event that Next returned.
func (d *decoder) Position() Position { return d.at }

// Transaction describes the open transaction, or else the last one.
func (d *decoder) Transaction() Transaction { return d.transaction }

// Bookmark returns where to resume. It means nothing while a transaction is open.
func (d *decoder) Bookmark() Bookmark {
	if d.gtids == nil {
		return Bookmark{Position: d.at}
	}
	return Bookmark{Position: d.at, GTIDs: d.gtids.String()}
}

func (d *decoder) decode(raw *replication.BinlogEvent) (Event, error) {
	switch event := raw.Event.(type) {
	case *replication.RotateEvent:
		previous := d.at
		d.at = Position{File: string(event.NextLogName), Offset: event.Position}
		if previous.File == "" || previous.File == d.at.File {
			return Event{}, nil
		}
		return Event{Kind: Rotate}, nil
	case *replication.FormatDescriptionEvent:
		if d.checksum = 0; event.ChecksumAlgorithm == replication.BINLOG_CHECKSUM_ALG_CRC32 {
			d.checksum = replication.BinlogChecksumLength
		}
		d.at.advance(raw.Header.LogPos)
		_, err := d.parser.Parse(raw.RawData)
		return Event{}, err
	}
	d.at.advance(raw.Header.LogPos)
	return d.decodeBytes(raw.Header, raw.RawData)
}

func (d *decoder) decodeBytes(header *replication.EventHeader, whole []byte) (Event, error) {
	event, err := d.decodeBody(header, whole, whole[replication.EventHeaderSize:len(whole)-d.checksum])
	event.ServerID = header.ServerID
	if event.Last && err == nil {
		d.finish()
	}
	return event, err
}

func (d *decoder) decodeBody(header *replication.EventHeader, whole, body []byte) (Event, error) {
	if format, ok := rowsFormats[header.EventType]; ok {
		return decodeRows(format, body)
	}
	switch header.EventType {
	case replication.TABLE_MAP_EVENT:
		return decodeTableMap(body)
	case replication.XID_EVENT:
		return Event{Kind: Commit, Last: true}, nil
	case replication.XA_PREPARE_LOG_EVENT:
		return decodePrepare(body)
	case replication.HEARTBEAT_EVENT:
		return Event{Kind: Idle}, nil
	case replication.INCIDENT_EVENT:
		return Event{Kind: Incident, Last: !d.transaction.explicit}, nil
	case replication.EXECUTE_LOAD_QUERY_EVENT:
		return Event{Kind: Statement, Text: "LOAD DATA"}, nil
	case replication.TRANSACTION_PAYLOAD_EVENT:
		return Event{}, d.openPayload(body)
	case replication.QUERY_EVENT, replication.MARIADB_QUERY_COMPRESSED_EVENT, replication.GTID_EVENT, replication.ANONYMOUS_GTID_EVENT,
		replication.GTID_TAGGED_LOG_EVENT, replication.MARIADB_GTID_EVENT, replication.PREVIOUS_GTIDS_EVENT, replication.MARIADB_GTID_LIST_EVENT:
		parsed, err := d.parser.Parse(whole)
		if err != nil {
			return Event{}, err
		}
		return d.decodeParsed(parsed, body)
	default:
		if known(header.EventType) || header.Flags&replication.LOG_EVENT_IGNORABLE_F != 0 {
			return Event{}, nil
		}
		return Event{Kind: Incident}, nil // a newer server's event may change rows
	}
}

// known reports whether today's servers have a type of event. Those that decodeBody passes over change no row.
func known(kind replication.EventType) bool {
	return kind <= replication.GTID_TAGGED_LOG_EVENT ||
		kind >= replication.MARIADB_ANNOTATE_ROWS_EVENT && kind <= replication.MARIADB_DELETE_ROWS_COMPRESSED_EVENT_V1
}

func (d *decoder) decodeParsed(parsed *replication.BinlogEvent, body []byte) (Event, error) {
	switch event := parsed.Event.(type) {
	case *replication.QueryEvent:
		return d.decodeQuery(parsed.Header, event), nil
	case *replication.GtidTaggedLogEvent:
		d.begin(&event.GTIDEvent, event.ImmediateCommitTime())
	case *replication.GTIDEvent:
		d.begin(event, event.ImmediateCommitTime())
	case *replication.MariadbGTIDEvent:
		d.begin(event, time.Unix(int64(parsed.Header.Timestamp), 0))
		d.transaction.explicit = !event.IsStandalone()
		extra := 13
		if event.IsGroupCommit() {
			extra += 8
		}
		d.transaction.void = event.Flags&(flagPreparedXA|flagCompletedXA) == 0 && extra < len(body) && body[extra]&extraVoidAlter != 0
		if event.Flags&flagPreparedXA != 0 {
			return Event{Kind: XAStart}, nil
		}
	case *replication.PreviousGTIDsEvent:
		return Event{}, d.seed(event.GTIDSets)
	case *replication.MariadbGTIDListEvent:
		var list string
		for _, gtid := range event.GTIDs {
			list += gtid.String() + ","
		}
		return Event{}, d.seed(list)
	}
	return Event{}, nil
}

func (d *decoder) seed(gtids string) (err error) {
	if d.gtids == nil {
		d.gtids, err = mysql.ParseGTIDSet(d.flavor, gtids)
	}
	return err
}

func (d *decoder) begin(gtid replication.Event, at time.Time) {
	d.openGTID, d.transaction = gtid, Transaction{Time: at, Open: true}
}

func (d *decoder) finish() {
	gtid := d.openGTID
	d.openGTID, d.transaction = nil, Transaction{Time: d.transaction.Time}
	switch set := d.gtids.(type) {
	case *mysql.MysqlGTIDSet:
		if event, ok := gtid.(*replication.GTIDEvent); ok && event.GNO != 0 {
			set.AddGTIDWithTag(uuid.UUID(event.SID), event.Tag, event.GNO)
		} else {
			d.gtids = nil
		}
	case *mysql.MariadbGTIDSet:
		if event, ok := gtid.(*replication.MariadbGTIDEvent); ok {
			set.Sets[event.GTID.DomainID] = &event.GTID
		}
	}
}

var errShort = errors.New("the event is cut short")

func decodePrepare(body []byte) (Event, error) {
	const head = 13
	if len(body) < head {
		return Event{}, errShort
	}
	global, branch, id := int(binary.LittleEndian.Uint32(body[5:])), int(binary.LittleEndian.Uint32(body[9:])), body[head:]
	if len(id) < global+branch {
		return Event{}, errShort
	}
	event := Event{Kind: XAPrepare, Last: true, Text: XID(id[:global], id[global:global+branch], int64(binary.LittleEndian.Uint32(body[1:])))}
	if body[0] != 0 {
		event.Kind = XAOnePhase
	}
	return event, nil
}

// XID spells the id of an XA transaction as Event.Text does.
func XID(global, branch []byte, format int64) string {
	return fmt.Sprintf("x'%x',x'%x',%d", global, branch, format)
}
