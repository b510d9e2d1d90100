package cli

import (
	"context"
	"fmt"
	"io"
	"os"
)

// Output is the file that -o names; empty or "-" is standard output.
type Output string

// Output adds -o.
func (f *Flags) Output() *Output {
	return (*Output)(f.StringP("output", "o", "", "write to this `file` instead of standard output"))
}

// Write writes a command's whole result.
func (o Output) Write(text string) error {
	if o == "" || o == "-" {
		_, err := os.Stdout.WriteString(text)
		return err
	}
	return os.WriteFile(string(o), []byte(text), 0o666)
}

// ReadInput reads a file of at most limit bytes; an empty path or "-" is standard input.
func ReadInput(ctx context.Context, path string, limit int64) ([]byte, error) {
	file := os.Stdin
	if path != "" && path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	var text []byte
	done := make(chan error, 1)
	go func() { // a read of a terminal cannot be interrupted
		var err error
		text, err = io.ReadAll(io.LimitReader(file, limit+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		if int64(len(text)) > limit {
			return nil, fmt.Errorf("%s is larger than the limit of %d bytes", file.Name(), limit)
		}
		return text, err
	}
}
