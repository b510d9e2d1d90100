package render

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Routine is one stored procedure or function. Its template is the only place where its signature and description are
// written:
//
//	-- The description.
//	PROCEDURE name(IN in_a INT, OUT out_b TEXT)         or    FUNCTION name(in_a INT) RETURNS TEXT
//	BEGIN ... END                                             READS SQL DATA
//	                                                          RETURN ...
type Routine struct {
	Kind        string // PROCEDURE or FUNCTION
	Name        string
	Job         string // the template's folder
	Description string
	Parameters  []Parameter
	Returns     string // a function's SQL type
	Traits      string // such as READS SQL DATA
	Body        string
}

// Parameter is one parameter of a routine.
type Parameter struct {
	Mode string // IN, OUT or INOUT; empty in a function
	Name string
	Type string
}

var (
	routinePattern = regexp.MustCompile(`(?s)^((?:--[^\n]*\n)+)(PROCEDURE|FUNCTION) (\w+)\((.*?)\)(?: RETURNS ([^\n]+))?\n` +
		`(?:((?:DETERMINISTIC|NO SQL|READS SQL DATA)[^\n]*)\n)?((?:\w+: )?BEGIN\b.*|RETURN\b.*)$`)
	parameterPattern = regexp.MustCompile(`^(?:(IN|OUT|INOUT) )?((?:in|out|io)_\w+) (\S.*)$`)
	parameterBreak   = regexp.MustCompile(`,\s+`)
	textType         = regexp.MustCompile(`^(?:\w*TEXT|\w*CHAR\(\d+\))$`)
	commentMarks     = regexp.MustCompile(`(?m)^-- ?`)
)

// Public reports whether users may call the routine. The names of the others start with an underscore.
func (r Routine) Public() bool { return !strings.HasPrefix(r.Name, "_") }

// ParameterList returns the parameters as the template has them.
func (r Routine) ParameterList() string {
	declared := make([]string, len(r.Parameters))
	for i, p := range r.Parameters {
		declared[i] = strings.TrimSpace(p.Mode + " " + p.Name + " " + p.Type)
	}
	return strings.Join(declared, ", ")
}

// Collated returns the routine with the types that CREATE must declare.
func (r Routine) Collated() Routine {
	r.Returns, r.Parameters = withCollation(r.Returns), slices.Clone(r.Parameters)
	for i, p := range r.Parameters {
		r.Parameters[i].Type = withCollation(p.Type)
	}
	return r
}

// withCollation spells out the collation of a text type. The servers would take it from the session that installs.
func withCollation(sqlType string) string {
	if textType.MatchString(sqlType) {
		return sqlType + " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"
	}
	return sqlType
}

func parseRoutine(job, text string) (Routine, error) {
	m := routinePattern.FindStringSubmatch(text)
	if m == nil {
		return Routine{}, errors.New("want a -- description, then PROCEDURE or FUNCTION with its signature, then the body")
	}
	r := Routine{
		Job: job, Kind: m[2], Name: m[3], Returns: m[5], Traits: m[6], Body: m[7],
		Description: strings.TrimSpace(commentMarks.ReplaceAllString(m[1], "")),
	}
	if list := strings.TrimSpace(m[4]); list != "" {
		for _, declared := range parameterBreak.Split(list, -1) {
			p := parameterPattern.FindStringSubmatch(declared)
			if p == nil {
				return Routine{}, fmt.Errorf("parameter %q: want a name that starts with in_, out_ or io_, then a type", declared)
			}
			r.Parameters = append(r.Parameters, Parameter{Mode: p[1], Name: p[2], Type: p[3]})
		}
	}
	return r, nil
}
