package lex

import "fmt"

// Error is a fault in a script.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Fail abandons the conversion. Like go/parser, the converter unwinds its deep recursion by a panic, which Catch ends.
func Fail(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

// Refuse fails on valid SQL that has no exact incremental form.
func Refuse(line int, construct string) {
	Fail(line, "%s cannot be refreshed incrementally; write REFRESH COMPLETE before AS", construct)
}

// NeedColumns fails on SQL that can be lowered only by one who knows its tables' columns.
func NeedColumns(line int, problem, cure string) {
	Fail(line, "%s; %s, or give connection flags so that the server can be asked", problem, cure)
}

// Catch, when deferred, stores the Error of a Fail in err.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case *Error:
		*err = caught
	default:
		panic(caught)
	}
}
