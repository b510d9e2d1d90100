package connect

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	maxIncludeDepth   = 10
	maxOptionFileSize = 1 << 20
	asciiSpace        = " \t\r\n\v\f"
)

var optionEscapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\b`, "\b", `\s`, " ", `\"`, `"`, `\'`, `'`, `\\`, `\`)

// option is one line of an option file. The format only resembles INI: its comments, quotes and escapes are its own.
type option struct {
	group, name, value string
	bare               bool   // it has no "="
	where              string // file and line
}

// readOptionFile returns a file's options, with those of the files it includes. No error quotes the file's text.
func readOptionFile(path string, depth int) ([]option, error) {
	text, err := readTrusted(path)
	if err != nil {
		return nil, err
	}
	var options []option
	var group string
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		where := fmt.Sprintf("%s, line %d", path, i+1)
		switch line = strings.Trim(line, asciiSpace); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '!':
			included, err := include(line[1:], depth+1)
			if err != nil {
				return nil, fmt.Errorf("%s: %s", where, err.Error()) // not wrapped: this file itself was readable
			}
			options = append(options, included...)
		case line[0] == '[':
			name, _, closed := strings.Cut(line[1:], "]")
			if group = strings.ToLower(strings.Trim(name, asciiSpace)); !closed {
				return nil, fmt.Errorf("%s: the group's name has no closing ]", where)
			}
		case group == "":
			return nil, fmt.Errorf("%s: an option comes before any group such as [client]", where)
		default:
			name, value, hasValue := strings.Cut(cutComment(line), "=")
			options = append(options, option{group, strings.Trim(name, asciiSpace), unquote(value), !hasValue, where})
		}
	}
	return options, nil
}

// readTrusted passes over a file that anyone may write, as the mysql client does.
func readTrusted(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Mode().IsRegular() && info.Mode()&0o002 != 0 {
		fmt.Fprintf(os.Stderr, "warning: the option file %s is ignored, since anyone may write to it\n", path)
		return "", nil
	}
	text, err := io.ReadAll(io.LimitReader(file, maxOptionFileSize+1))
	if len(text) > maxOptionFileSize {
		return "", fmt.Errorf("%s is larger than an option file's limit of %d bytes", path, maxOptionFileSize)
	}
	return string(text), err
}

func include(directive string, depth int) ([]option, error) {
	words := strings.Fields(directive)
	if len(words) == 0 || words[0] != "include" && words[0] != "includedir" {
		return nil, nil
	}
	target := strings.Trim(strings.TrimPrefix(strings.Trim(directive, asciiSpace), words[0]), asciiSpace)
	switch {
	case target == "":
		return nil, fmt.Errorf("!%s needs a path", words[0])
	case depth > maxIncludeDepth:
		return nil, fmt.Errorf("includes are nested more than %d deep", maxIncludeDepth)
	}
	paths := []string{target}
	if words[0] == "includedir" {
		entries, err := os.ReadDir(target)
		if err != nil {
			return nil, err
		}
		paths = nil
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".cnf" && !entry.IsDir() {
				paths = append(paths, filepath.Join(target, entry.Name()))
			}
		}
	}
	var all []option
	for _, path := range paths {
		options, err := readOptionFile(path, depth)
		if err != nil && !unreadable(err) {
			return nil, err
		}
		all = append(all, options...)
	}
	return all, nil
}

// cutComment ends a line at the first # outside quotes.
func cutComment(line string) string {
	var quote rune
	escaped := false
	for i, c := range line {
		switch {
		case escaped:
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == '#':
			return line[:i]
		}
		escaped = quote != 0 && c == '\\' && !escaped
	}
	return line
}

func unquote(value string) string {
	value = strings.Trim(value, asciiSpace)
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		value = value[1:last]
	}
	return optionEscapes.Replace(value)
}
