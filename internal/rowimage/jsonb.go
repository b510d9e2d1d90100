package rowimage

import (
	"errors"
	"fmt"
)

// The types of MySQL's binary JSON.
const (
	jsonSmallObject = iota
	jsonLargeObject
	jsonSmallArray
	jsonLargeArray
	jsonLiteral
	jsonInt16
	jsonUint16
	jsonInt32
	jsonUint32
	jsonInt64
	jsonUint64
	jsonDouble
	jsonString
	jsonOpaque = 15
)

// maxDepth is a little over the deepest document that the server stores.
const maxDepth = 128

var (
	errDamagedJSON = errors.New("a JSON document is damaged")
	scalarSizes    = [...]int{jsonLiteral: 1, jsonInt16: 2, jsonUint16: 2, jsonInt32: 4, jsonUint32: 4, jsonInt64: 8, jsonUint64: 8, jsonDouble: 8}
)

// jsonValue is a value in a binary document. data starts with it and may go on beyond it.
type jsonValue struct {
	kind  byte
	data  []byte
	depth int
}

func (v jsonValue) object() bool    { return v.kind <= jsonLargeObject }
func (v jsonValue) container() bool { return v.kind <= jsonLargeArray }

// members visits the elements of an array, or the keys and values of an object.
func (v jsonValue) members(visit func(i int, key []byte, member jsonValue) error) error {
	width := 2 + 2*int(v.kind&1)
	in := cursor{rest: v.data}
	count, _ := in.number(width), in.number(width)
	var keys cursor
	if v.object() {
		keys.rest = in.take(count * (width + 2))
	}
	for i := range count {
		var key []byte
		if v.object() {
			at := cursor{rest: v.data}
			at.take(keys.number(width))
			key = at.take(keys.number(2))
			in.short = in.short || at.short
		}
		member := jsonValue{kind: byte(in.number(1)), data: in.take(width), depth: v.depth + 1}
		if inlined := member.kind >= jsonLiteral && member.kind <= jsonUint32 && scalarSizes[member.kind] <= width; !inlined {
			member.data = v.data[min(int(littleEndian(member.data)), len(v.data)):]
		}
		if in.short || v.depth > maxDepth {
			return errDamagedJSON
		}
		if err := visit(i, key, member); err != nil {
			return err
		}
	}
	return nil
}

// scalar returns the bytes of a value that is no container, and for an opaque one the type of column that it came from.
func (v jsonValue) scalar() (value []byte, origin byte, err error) {
	in := cursor{rest: v.data}
	switch {
	case v.kind <= jsonDouble:
		value = in.take(scalarSizes[v.kind])
	case v.kind == jsonString, v.kind == jsonOpaque:
		if v.kind == jsonOpaque {
			origin = byte(in.number(1))
		}
		length := 0
		for shift, more := 0, true; more && shift < 35; shift += 7 {
			digit := in.number(1)
			length, more = length|digit&0x7f<<shift, digit&0x80 != 0
		}
		value = in.take(length)
	default:
		return nil, 0, fmt.Errorf("a JSON document holds the unknown type %d", v.kind)
	}
	if in.short {
		return nil, 0, errDamagedJSON
	}
	return value, origin, nil
}
