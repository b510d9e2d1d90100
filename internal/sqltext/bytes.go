package sqltext

// AppendBytes adds a literal that holds exactly these bytes, marked as being in charset. It is for a utf8mb4 session
// without NO_BACKSLASH_ESCAPES, where no byte of a wider character can be taken for a quote or a backslash.
func AppendBytes(text []byte, charset string, value []byte) []byte {
	text = append(append(append(text, '_'), charset...), '\'')
	from := 0
	for i, b := range value {
		if b == '\'' || b == '\\' {
			text, from = append(append(text, value[from:i]...), '\\'), i
		}
	}
	return append(append(text, value[from:]...), '\'')
}
