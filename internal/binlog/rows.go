package binlog

import (
	"encoding/binary"
	"slices"

	"github.com/go-mysql-org/go-mysql/mysql"
	"github.com/go-mysql-org/go-mysql/replication"
)

const (
	tableIDSize       = 6
	rowsHeadSize      = tableIDSize + 2
	flagNoForeignKeys = 2
)

type rowsFormat struct {
	kind              Kind
	extra, compressed bool
}

var rowsFormats = map[replication.EventType]rowsFormat{
	replication.WRITE_ROWS_EVENTv1:                      {kind: Insert},
	replication.UPDATE_ROWS_EVENTv1:                     {kind: Update},
	replication.DELETE_ROWS_EVENTv1:                     {kind: Delete},
	replication.WRITE_ROWS_EVENTv2:                      {kind: Insert, extra: true},
	replication.UPDATE_ROWS_EVENTv2:                     {kind: Update, extra: true},
	replication.DELETE_ROWS_EVENTv2:                     {kind: Delete, extra: true},
	replication.PARTIAL_UPDATE_ROWS_EVENT:               {kind: JSONUpdate, extra: true},
	replication.MARIADB_WRITE_ROWS_COMPRESSED_EVENT_V1:  {kind: Insert, compressed: true},
	replication.MARIADB_UPDATE_ROWS_COMPRESSED_EVENT_V1: {kind: Update, compressed: true},
	replication.MARIADB_DELETE_ROWS_COMPRESSED_EVENT_V1: {kind: Delete, compressed: true},
}

// decodeTableMap leaves in Data all that follows the names: the column count, types and metadata.
func decodeTableMap(body []byte) (Event, error) {
	var names [2]string
	rest := body[min(rowsHeadSize, len(body)):]
	for i := range names {
		if len(rest) == 0 || len(rest) < int(rest[0])+2 {
			return Event{}, errShort
		}
		size := int(rest[0])
		names[i], rest = string(rest[1:1+size]), rest[size+2:]
	}
	return Event{Kind: TableMap, TableID: mysql.FixedLengthInt(body[:tableIDSize]), Schema: names[0], Table: names[1], Data: rest}, nil
}

// decodeRows leaves in Data the column count, the bitmaps of columns present, and the images, uncompressed.
func decodeRows(format rowsFormat, body []byte) (Event, error) {
	if len(body) < rowsHeadSize+2 {
		return Event{}, errShort
	}
	event := Event{
		Kind: format.kind, TableID: mysql.FixedLengthInt(body[:tableIDSize]), Data: body[rowsHeadSize:],
		NoForeignKeys: body[tableIDSize]&flagNoForeignKeys != 0,
	}
	if format.extra {
		event.Data = event.Data[min(int(binary.LittleEndian.Uint16(event.Data)), len(event.Data)):]
	}
	if !format.compressed {
		return event, nil
	}
	columns, _, head := mysql.LengthEncodedInt(event.Data)
	bitmap := int(columns+7) / 8
	if head += bitmap; format.kind == Update {
		head += bitmap
	}
	if len(event.Data) < head {
		return Event{}, errShort
	}
	images, err := mysql.DecompressMariadbData(event.Data[head:])
	event.Data = slices.Concat(event.Data[:head], images)
	return event, err
}
