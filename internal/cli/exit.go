package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"
)

// The programs' exit codes.
const (
	ExitDone = iota
	ExitFailed
	ExitUsage
	ExitNeedsOperator
)

type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// Usagef returns an error that blames the command line.
func Usagef(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), ExitUsage}
}

// NeedsOperator marks an error as one that trying again will not cure.
func NeedsOperator(err error) error {
	if err == nil {
		return nil
	}
	return exitError{err, ExitNeedsOperator}
}

// ExitCode returns the exit code for a command's result.
func ExitCode(err error) int {
	if marked, ok := errors.AsType[exitError](err); ok {
		return marked.code
	}
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return ExitDone
	}
	return ExitFailed
}
