package rowimage

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-mysql-org/go-mysql/mysql"

	"flexviews/internal/binlog"
)

var errPartialJSON = errors.New("a session logged part of a JSON document (binlog_row_value_options=PARTIAL_JSON)")

// Images walks the row images of one event. An update gives the old image, then the new one.
type Images struct {
	Sign   int      // 1 for a row that came, -1 for one that went
	Fields [][]byte // as the server stores them; nil for NULL and for a column left out. Valid until Next.
	Err    error

	format   Format
	kind     binlog.Kind
	in       cursor
	old, new []byte // bitmaps of the columns present
}

// Images starts on an event's rows.
func (f Format) Images(kind binlog.Kind, data []byte) Images {
	im := Images{format: f, kind: kind, in: cursor{rest: data}, Fields: make([][]byte, len(f))}
	columns := im.in.packed()
	if columns != len(f) {
		im.Err = fmt.Errorf("its rows have %d columns and its table map %d", columns, len(f))
	}
	im.old = im.in.take(bitmapSize(columns))
	if im.new = im.old; im.paired() {
		im.new = im.in.take(bitmapSize(columns))
	}
	if im.in.short {
		im.Err = errShort
	}
	return im
}

func (im *Images) paired() bool { return im.kind == binlog.Update || im.kind == binlog.JSONUpdate }

// Complete reports whether every image has the first n columns.
func (im *Images) Complete(n int) bool {
	for i := range n {
		if !bit(im.old, i) || !bit(im.new, i) {
			return false
		}
	}
	return true
}

// Has reports whether the current image has a column.
func (im *Images) Has(column int) bool { return bit(im.present(), column) }

func (im *Images) present() []byte {
	if im.Sign < 0 {
		return im.old
	}
	return im.new
}

// Next moves to the next image. When it returns false, see Err.
func (im *Images) Next() bool {
	if im.Err != nil || len(im.in.rest) == 0 {
		return false
	}
	if im.kind == binlog.Insert || im.paired() && im.Sign < 0 {
		im.Sign = 1
	} else {
		im.Sign = -1
	}
	if im.kind == binlog.JSONUpdate && im.Sign > 0 && im.holdsDifferences() {
		im.Err = errPartialJSON
		return false
	}
	present, count := im.present(), 0
	for _, b := range present[:len(im.format)/8] {
		count += bits.OnesCount8(b)
	}
	for i := len(im.format) &^ 7; i < len(im.format); i++ {
		if bit(present, i) {
			count++
		}
	}
	nulls, seen := im.in.take(bitmapSize(count)), 0
	for i := range im.format {
		im.Fields[i] = nil
		if !bit(present, i) {
			continue
		}
		if seen++; bit(nulls, seen-1) {
			continue
		}
		size := im.format[i].size
		if prefix := im.format[i].prefix; prefix > 0 {
			size = im.in.number(prefix)
		}
		im.Fields[i] = im.in.take(size)
	}
	if im.in.short || count == 0 && !im.paired() {
		im.Err = errShort
	}
	return im.Err == nil
}

func (im *Images) holdsDifferences() bool {
	if im.in.packed() == 0 {
		return false
	}
	documents := 0
	for _, f := range im.format {
		if f.kind == mysql.MYSQL_TYPE_JSON {
			documents++
		}
	}
	return slices.ContainsFunc(im.in.take(bitmapSize(documents)), func(b byte) bool { return b != 0 })
}

// Int returns a signed integer column of the current image.
func (im *Images) Int(column int) int64 { return signed(im.Fields[column]) }

func bitmapSize(bits int) int { return (bits + 7) / 8 }

func bit(bitmap []byte, i int) bool { return i/8 < len(bitmap) && bitmap[i/8]>>(i%8)&1 != 0 }
