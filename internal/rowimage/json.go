package rowimage

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// errNeedsSQL marks a value that JSON text would not bring back with the same type and bits.
var errNeedsSQL = errors.New("not plain JSON")

// appendDocument adds a binary JSON document: as text where that is exact, else as the expression that builds it.
func appendDocument(out *SQL, document []byte) error {
	root := jsonValue{kind: jsonLiteral, data: []byte{0}} // the server reads an empty document as null
	if len(document) > 0 {
		root = jsonValue{kind: document[0], data: document[1:]}
	}
	return appendJSON(out, root)
}

func appendJSON(out *SQL, v jsonValue) error {
	text, err := appendJSONText(nil, v)
	if v.container() && errors.Is(err, errNeedsSQL) {
		return appendConstructor(out, v)
	}
	out.add("CAST(")
	if err == nil {
		out.Bytes("utf8mb4", text)
	} else if errors.Is(err, errNeedsSQL) {
		err = appendTypedScalar(out, v)
	}
	out.add(" AS JSON)")
	return err
}

func appendConstructor(out *SQL, v jsonValue) error {
	if v.object() {
		out.add("JSON_OBJECT(")
	} else {
		out.add("JSON_ARRAY(")
	}
	err := v.members(func(i int, key []byte, member jsonValue) error {
		if i > 0 {
			out.add(",")
		}
		if v.object() {
			out.Bytes("utf8mb4", key)
			out.add(",")
		}
		return appendJSON(out, member)
	})
	out.add(")")
	return err
}

func appendTypedScalar(out *SQL, v jsonValue) error {
	value, origin, _ := v.scalar()
	switch v.kind {
	case jsonDouble:
		out.double(math.Float64frombits(littleEndian(value)))
	case jsonInt64:
		out.Text = fmt.Appendf(out.Text, "CAST(%d AS SIGNED)", signed(value))
	case jsonOpaque:
		return appendOpaque(out, origin, value)
	default:
		out.Text = fmt.Appendf(out.Text, "CAST(%d AS UNSIGNED)", littleEndian(value))
	}
	return nil
}

func appendJSONText(text []byte, v jsonValue) ([]byte, error) {
	if !v.container() {
		return appendScalarText(text, v)
	}
	brackets := "[]"
	if v.object() {
		brackets = "{}"
	}
	text = append(text, brackets[0])
	err := v.members(func(i int, key []byte, member jsonValue) (err error) {
		if i > 0 {
			text = append(text, ',')
		}
		if v.object() {
			text = append(appendJSONString(text, key), ':')
		}
		text, err = appendJSONText(text, member)
		return err
	})
	return append(text, brackets[1]), err
}

func appendScalarText(text []byte, v jsonValue) ([]byte, error) {
	value, _, err := v.scalar()
	if err != nil {
		return nil, err
	}
	switch v.kind {
	case jsonLiteral:
		return append(text, [...]string{"null", "true", "false"}[value[0]%3]...), nil
	case jsonString:
		return appendJSONString(text, value), nil
	case jsonInt16, jsonInt32, jsonInt64: // the server reads a number as unsigned from 2^32 on
		if n := signed(value); n <= math.MaxUint32 {
			return strconv.AppendInt(text, n, 10), nil
		}
	case jsonUint16, jsonUint32, jsonUint64:
		if n := littleEndian(value); n > math.MaxUint32 {
			return strconv.AppendUint(text, n, 10), nil
		}
	case jsonDouble: // the server's parser is exact only for up to 15 digits
		f := math.Float64frombits(littleEndian(value))
		digits := strconv.AppendFloat(nil, f, 'f', -1, 64)
		if !bytes.ContainsRune(digits, '.') {
			digits = append(digits, ".0"...)
		}
		if len(digits) <= 16 && (f != 0 || !math.Signbit(f)) {
			return append(text, digits...), nil
		}
	}
	return nil, errNeedsSQL
}

func appendJSONString(text, value []byte) []byte {
	text = append(text, '"')
	for _, b := range value {
		switch {
		case b == '"', b == '\\':
			text = append(text, '\\', b)
		case b < ' ':
			text = fmt.Appendf(text, `\u%04x`, b)
		default:
			text = append(text, b)
		}
	}
	return append(text, '"')
}
