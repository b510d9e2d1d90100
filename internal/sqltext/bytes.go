package sqltext

// AppendBytes adds a literal that holds exactly these bytes, after an introducer such as _binary. It is for a utf8mb4 session
// without NO_BACKSLASH_ESCAPES, where no byte of a wider character can be taken for a quote or a backslash.
func AppendBytes(text []byte, introducer string, value []byte) []byte {
	text = append(append(text, introducer...), '\'')
	from := 0
	for i, b := range value {
		if b == '\'' || b == '\\' {
			text, from = append(append(text, value[from:i]...), '\\'), i
		}
	}
	return append(append(text, value[from:]...), '\'')
}
