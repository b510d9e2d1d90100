package layout

import "flexviews/internal/ddl"

// Change is what an ALTER did to one column.
type Change struct {
	Column string
	What   string // completes "the column ..."
}

// Changes lists the columns that came, went, or may hold other values than before.
func Changes(before, after *Layout, clauses []ddl.Clause) (changes []Change) {
	for _, old := range before.Columns {
		if after.Index(old.Name) < 0 {
			changes = append(changes, Change{old.Name, "was dropped or renamed"})
		}
	}
	var computed []Change
	inputsChanged := false
	for _, c := range after.Columns {
		what := change(c, before, clauses)
		if what != "" {
			changes = append(changes, Change{c.Name, what})
			inputsChanged = inputsChanged || before.Index(c.Name) >= 0
		} else if c.Generated {
			computed = append(computed, Change{c.Name, "is generated, and other columns changed"})
		}
	}
	if inputsChanged {
		return append(changes, computed...)
	}
	return changes
}

func change(c Column, before *Layout, clauses []ddl.Clause) string {
	if before.Index(c.Name) < 0 {
		return "was added"
	}
	old := before.Columns[before.Index(c.Name)]
	switch clause, same := origin(c.Name, before, clauses); {
	case !same:
		return "was replaced"
	case !c.SameType(old):
		return "changed its type or collation"
	case c.NotNull != old.NotNull:
		return "changed its nullability"
	case clause.Defines && (c.Generated || old.Generated):
		return "changed its expression"
	case c.AutoIncrement && !old.AutoIncrement:
		return "became AUTO_INCREMENT"
	case clause.Defines && c.BaseType() == "timestamp" && !old.NotNull: // explicit_defaults_for_timestamp may have been off
		return "was redefined"
	}
	return ""
}
