package layout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/ddl"
	"flexviews/internal/sqlrun"
)

// scratchKey is the scratch table's own primary key, which some servers insist on.
const scratchKey = "fv$scratch_key"

// ErrUnknown means that the layout after an ALTER cannot be worked out from the one before.
var ErrUnknown = errors.New("its effect is unknown")

// Replay returns the layout after an ALTER. The server itself works out the columns, on an empty temporary table.
func (r Reader) Replay(ctx context.Context, before *Layout, clauses []ddl.Clause, sqlMode uint64) (*Layout, error) {
	after := *before
	after.Columns = slices.Clone(before.Columns)
	var replay []string
	for _, clause := range clauses {
		if clause.Replay != "" {
			replay = append(replay, clause.Replay)
		}
	}
	if len(replay) > 0 {
		altered, err := r.alterScratch(ctx, before, replay, sqlMode)
		if sqlrun.Refused(err) {
			return nil, fmt.Errorf("%w: %s", ErrUnknown, err.Error())
		} else if err != nil {
			return nil, err
		}
		after.Defaults = altered.Defaults
		after.Columns = slices.DeleteFunc(altered.Columns, func(c Column) bool { return c.Name == scratchKey })
		after.carryOver(before, clauses)
	}
	for _, clause := range clauses {
		for _, index := range clause.AddsIndexes {
			for _, name := range index.Columns {
				if i := after.Index(name); i >= 0 && index.Name == ddl.Primary {
					after.Columns[i].NotNull = true
				}
			}
		}
	}
	return &after, after.alterForeignKeys(clauses)
}

func (r Reader) alterScratch(ctx context.Context, before *Layout, replay []string, sqlMode uint64) (*Layout, error) {
	scratch := ddl.Name{Schema: r.Scratch, Table: "fv$scratch"}
	columns := []string{scratchKey + " TINYINT NOT NULL PRIMARY KEY"}
	for _, c := range before.Columns {
		columns = append(columns, c.Definition())
	}
	if _, err := r.Conn.ExecContext(ctx, fmt.Sprintf(
		"DROP TEMPORARY TABLE IF EXISTS %[1]s; CREATE TEMPORARY TABLE %[1]s (%s) ENGINE=InnoDB %s; SET @fv$mode = @@sql_mode; SET sql_mode = %d",
		scratch.Quoted(), strings.Join(columns, ", "), before.Defaults, sqlMode)); err != nil {
		return nil, err
	}
	// Prepared, so that the server takes the text as one statement, whatever it holds.
	alter, err := r.Conn.PrepareContext(ctx, "ALTER TABLE "+scratch.Quoted()+" "+strings.Join(replay, ", "))
	if err == nil {
		_, err = alter.ExecContext(ctx)
		err = errors.Join(err, alter.Close())
	}
	if _, restoring := r.Conn.ExecContext(ctx, "SET sql_mode = @fv$mode"); restoring != nil {
		return nil, restoring
	} else if err != nil {
		return nil, err
	}
	return r.Read(ctx, scratch)
}

// carryOver sets the properties that the scratch table's plain columns do not have.
func (l *Layout) carryOver(before *Layout, clauses []ddl.Clause) {
	for i := range l.Columns {
		c := &l.Columns[i]
		clause, _ := origin(c.Name, before, clauses)
		if old := before.Index(clause.From); clause.Defines {
			c.Generated, c.AutoIncrement = clause.Generated, clause.AutoIncrement
		} else if old >= 0 {
			c.Generated, c.AutoIncrement = before.Columns[old].Generated, before.Columns[old].AutoIncrement
		}
	}
}

// origin returns the clause that a column came out of, and whether it is the column that had this name before.
func origin(name string, before *Layout, clauses []ddl.Clause) (clause ddl.Clause, same bool) {
	vacated := before.Index(name) < 0 || slices.ContainsFunc(clauses, func(c ddl.Clause) bool {
		return strings.EqualFold(c.From, name) && !strings.EqualFold(c.To, name)
	})
	for _, clause := range clauses {
		// IF EXISTS and IF NOT EXISTS leave clauses that did nothing.
		if strings.EqualFold(clause.To, name) && (clause.From == "" && vacated || before.Index(clause.From) >= 0) {
			return clause, strings.EqualFold(clause.From, name)
		}
	}
	return ddl.Clause{From: name, To: name}, !vacated
}
