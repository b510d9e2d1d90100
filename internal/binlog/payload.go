package binlog

import (
	"bytes"
	"fmt"
	"io"

	"github.com/go-mysql-org/go-mysql/mysql"
	"github.com/go-mysql-org/go-mysql/replication"
	"github.com/klauspost/compress/zstd"
)

// openPayload starts on a compressed transaction. It is unpacked an event at a time, since the whole may not fit in memory.
func (d *decoder) openPayload(body []byte) (err error) {
	compressed := true
	for len(body) > 2 && body[0] != replication.OTW_PAYLOAD_HEADER_END_MARK {
		end := 2 + int(body[1])
		if len(body) < end {
			return errShort
		}
		if body[0] == replication.OTW_PAYLOAD_COMPRESSION_TYPE_FIELD {
			method, _, _ := mysql.LengthEncodedInt(body[2:end])
			compressed = method != replication.NONE
		}
		body = body[end:]
	}
	if len(body) == 0 {
		return errShort
	}
	if d.payload = bytes.NewReader(body[1:]); !compressed {
		return nil
	}
	if d.unzip == nil {
		if d.unzip, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true)); err != nil {
			return err
		}
	}
	err = d.unzip.Reset(d.payload)
	d.payload = d.unzip
	return err
}

func (d *decoder) nextInPayload() (Event, error) {
	var head [replication.EventHeaderSize]byte
	var header replication.EventHeader
	_, err := io.ReadFull(d.payload, head[:])
	if err == nil {
		err = header.Decode(head[:])
	}
	if err != nil {
		return Event{}, fmt.Errorf("%w: compressed transaction before %s: %w", ErrPositionLost, d.at, err)
	}
	// Events in a payload have no checksum. Leave room for one, which the parser expects and ignores.
	whole := make([]byte, int(header.EventSize)+d.checksum)
	copy(whole, head[:])
	if _, err := io.ReadFull(d.payload, whole[len(head):header.EventSize]); err != nil {
		return Event{}, fmt.Errorf("%w: compressed transaction before %s: %w", ErrPositionLost, d.at, err)
	}
	const sizeAt = 9
	copy(whole[sizeAt:], mysql.Uint32ToBytes(uint32(len(whole))))
	event, err := d.decodeBytes(&header, whole)
	if event.Last {
		d.payload = nil
	}
	return event, err
}
