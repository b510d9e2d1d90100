// Package aggregate describes, once for each aggregate, what a view stores and how a change is merged into it.
// The install script copies the rules into the catalog, where the planner fills in their <<marks>>:
//
//	<<expr>>     the user's argument             <<n>>       the column's number, which ends its states' names
//	<<x>>        Input, for one row              <<scale>>   Input's digits after the point
//	<<v>>        Counted, for one row            <<count>>   the group's non-NULL inputs, after the change
//	<<old>>      the column before the change    <<percent>> the nn of PERCENTILE_nn
//	<<values>>   FROM and WHERE for the group's rows b of the side table, with the value v1 and the count fv$rows
//	<<each>>     the same, with a row for each time that a value occurs
//	<<up>>       the side table's index order; <<down>> reverses it
//	<<arguments>> the aggregate's arguments over b
//
// A row's weight is w: positive if it came, negative if it went. In Final, o is the stored group and d its change.
package aggregate

import "fmt"

// What a rule may need of its argument. Of a type's rules, the planner takes the first whose need is met.
const (
	anything = ""
	exact    = "exact"  // an integer or a DECIMAL
	narrow   = "narrow" // exact, and the sum of its squares times a count fits a DECIMAL
	short    = "short"  // an index can hold all of it
)

// How a side table tells values apart.
const (
	byCollation = "collation"
	byBytes     = "bytes"
	rarely      = "rarely" // by value, and few rows have one
)

// Rule is one way to keep an aggregate up to date.
type Rule struct {
	Type    string
	Needs   string
	Call    string // the aggregate in plain SQL
	Input   string // what States add up; empty if they need nothing
	Counts  string // how the side table tells values apart; empty if there is none
	Counted string // what the side table counts; a NULL is left out
	States  []State
	Final   string // the column's value after a change
}

// CountedType is the SQL type of Counted; empty if it is the argument's own.
func (r Rule) CountedType() string {
	switch r.Counted {
	case "", asGiven:
		return ""
	case asBits:
		return "bigint unsigned"
	default:
		return "double"
	}
}

// State is a running total of a group or, with no Definition, a fact about one change of it.
type State struct {
	Name       string
	Definition string
	PerRow     string // what one weighted row adds
	PerValue   string // what a value adds when its first row comes (turn = 1) or its last goes (turn = -1)
	Combine    string // the aggregate function that adds those up, or the whole expression of a fact
	Operator   string // merges a change into the total
}

func total(name, definition, perRow string) State {
	return State{Name: name, Definition: definition, PerRow: perRow, Combine: "SUM", Operator: "+"}
}

func distinctTotal(name, definition, perValue string) State {
	return State{Name: name, Definition: definition, PerValue: perValue, Combine: "SUM", Operator: "+"}
}

func fact(name, expression string) State { return State{Name: name, Combine: expression} }

// merged is the total after the change.
func (s State) merged() string {
	zero := "0"
	if s.Operator == "^" {
		zero = "~~0" // unsigned; beside a signed 0 MySQL makes the total a DECIMAL, whose top bit ^ rejects
	}
	return fmt.Sprintf("(IFNULL(o.fv$%s<<n>>, %s) %s IFNULL(d.fv$%[1]s<<n>>, %[2]s))", s.Name, zero, s.Operator)
}

// changed is the state's value in the change.
func (s State) changed() string { return "d.fv$" + s.Name + "<<n>>" }
