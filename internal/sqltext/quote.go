// Package sqltext is the one place where Go code writes names and values into SQL text.
package sqltext

import "strings"

var stringEscapes = strings.NewReplacer(`'`, `''`, `\`, `\\`, "\x00", `\0`, "\r", `\r`, "\x1a", `\Z`)

// Name quotes an identifier. Several parts are joined with dots.
func Name(parts ...string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = "`" + strings.ReplaceAll(part, "`", "``") + "`"
	}
	return strings.Join(quoted, ".")
}

// String quotes a string literal for a session without NO_BACKSLASH_ESCAPES.
func String(text string) string {
	return "'" + stringEscapes.Replace(text) + "'"
}
