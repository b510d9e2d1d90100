package ddl

import (
	"slices"
	"strings"
)

// Clause is one part of an ALTER TABLE. The zero Clause changes nothing that a log or a view depends on.
type Clause struct {
	// Replay has the clause's effect on columns. It runs on a table with plain columns and none of the keys.
	Replay string
	// Opaque names a clause that may change rows or has an unknown effect.
	Opaque string
	// Other is a second table that an opaque clause changes.
	Other *Name
	// RenameTo is the table's new name.
	RenameTo *Name

	From, To      string // a column's name before and after; one is empty if it is added or dropped
	Defines       bool   // the column gets a new definition, with the two properties below
	Generated     bool
	AutoIncrement bool

	AddsIndexes    []Index
	DropsIndex     string // the name of what is, or may be, an index
	RenamesIndexTo string // DropsIndex lives on under this name
	AddsForeignKey *ForeignKey
	DropsForeign   string // the name of what is, or may be, a foreign key
}

const (
	constraintStarts = "CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|INDEX|KEY|FULLTEXT|SPATIAL"
	// harmlessOptions are the table options and hints that are followed by one value and leave every row as it is.
	harmlessOptions = "ALGORITHM|LOCK|COMMENT|AUTO_INCREMENT|AVG_ROW_LENGTH|MAX_ROWS|MIN_ROWS|CHECKSUM|TABLE_CHECKSUM|COMPRESSION|ENCRYPTION|" +
		"ENCRYPTED|ENCRYPTION_KEY_ID|DELAY_KEY_WRITE|KEY_BLOCK_SIZE|PACK_KEYS|ROW_FORMAT|STATS_AUTO_RECALC|STATS_PERSISTENT|" +
		"STATS_SAMPLE_PAGES|TABLESPACE|AUTOEXTEND_SIZE|PAGE_CHECKSUM|PAGE_COMPRESSED|PAGE_COMPRESSION_LEVEL|TRANSACTIONAL|" +
		"ENGINE_ATTRIBUTE|SECONDARY_ENGINE|SECONDARY_ENGINE_ATTRIBUTE|WAIT"
	rowKeepingEngines = "INNODB|MYISAM|ARIA|ROCKSDB"
)

func (d Dialect) parseAlter(table Name, ts tokens) (clauses []Clause) {
	if ts.accept("WAIT") {
		ts.next()
	}
	ts.accept("NOWAIT")
	// Partitioning comes last, with no comma before it, and has commas of its own.
	for i := range ts {
		rest := ts[i:]
		if rest.at("PARTITION", "BY") || rest.at("REMOVE", "PARTITIONING") || rest.at("ORDER", "BY") ||
			rest.at("ADD|COALESCE|REORGANIZE|REBUILD|OPTIMIZE|ANALYZE|CHECK", "PARTITION") {
			if ts = ts[:i]; rest.at("REORGANIZE") && rest.listsValues(d) {
				clauses = append(clauses, Clause{Opaque: "REORGANIZE PARTITION"}) // drops the rows that no new list takes
			}
			break
		}
	}
	for _, item := range ts.list() {
		if item.at("ADD") {
			clauses = append(clauses, d.parseAdd(table, item[1:])...)
		} else {
			clauses = append(clauses, d.parseClause(table, item))
		}
	}
	return clauses
}

func (ts tokens) listsValues(d Dialect) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.kind == group && d.scanAll(t.value).has("VALUES", "IN") })
}

func (d Dialect) parseAdd(table Name, ts tokens) (clauses []Clause) {
	explicit, head := ts.accept("COLUMN"), "ADD COLUMN "
	if ts.accept("IF", "NOT", "EXISTS") {
		head += "IF NOT EXISTS "
	}
	items := []tokens{ts}
	if ts.atGroup() {
		items, explicit = d.scanAll(ts[0].value).list(), false
	}
	for _, item := range items {
		switch {
		case item.at(constraintStarts):
			clauses = append(clauses, d.parseConstraint(table, item))
		case !explicit && (item.at("SYSTEM", "VERSIONING") || item.at("PERIOD", "FOR|IF")):
			clauses = append(clauses, opaque(item))
		case !explicit && d.MariaDB && item.at("VECTOR"):
		default:
			clauses = append(clauses, d.parseColumn(table, head, "", item))
		}
	}
	return clauses
}

func (d Dialect) parseClause(table Name, ts tokens) Clause {
	whole := ts
	switch {
	case ts.accept("MODIFY"):
		ts.accept("COLUMN")
		head := "MODIFY COLUMN " + ifExists(&ts)
		name := ts
		return d.parseColumn(table, head, name.next().value, ts)
	case ts.accept("CHANGE"):
		ts.accept("COLUMN")
		head := "CHANGE COLUMN " + ifExists(&ts)
		from := ts.next()
		return d.parseColumn(table, head+from.text+" ", from.value, ts)
	case ts.accept("RENAME", "COLUMN"):
		ifExists(&ts)
		from := ts.next().value
		ts.next()
		return Clause{Replay: whole.String(), From: from, To: ts.next().value}
	case ts.accept("RENAME", "INDEX|KEY"):
		ifExists(&ts)
		from := ts.next().value
		ts.next()
		return Clause{DropsIndex: from, RenamesIndexTo: ts.next().value}
	case ts.at("DROP", "PRIMARY"):
		return Clause{DropsIndex: Primary}
	case ts.accept("DROP", "INDEX|KEY"):
		ifExists(&ts)
		return Clause{DropsIndex: ts.next().value}
	case ts.accept("RENAME"):
		_ = ts.accept("TO|AS") || ts.accept("=")
		return Clause{RenameTo: new(d.name(&ts))}
	case ts.accept("DROP", "FOREIGN", "KEY"):
		ifExists(&ts)
		return Clause{DropsForeign: ts.next().value}
	case ts.accept("DROP", "CONSTRAINT"):
		ifExists(&ts)
		name := ts.next().value
		return Clause{DropsForeign: name, DropsIndex: name}
	case ts.at("ALTER"), ts.at("DROP", "CHECK"), ts.at("ENABLE|DISABLE", "KEYS"), ts.at("WITH|WITHOUT", "VALIDATION"):
		return Clause{}
	case ts.at("EXCHANGE", "PARTITION"), ts.at("CONVERT", "PARTITION|TABLE"):
		clause := opaque(ts)
		ts.seek("TABLE")
		clause.Other = new(d.name(&ts))
		return clause
	case ts.at("DROP", "PARTITION"), ts.at("DROP", "SYSTEM", "VERSIONING"), ts.at("DROP", "PERIOD", "FOR|IF"):
		return opaque(ts)
	case ts.accept("DROP"):
		ts.accept("COLUMN")
		ifExists(&ts)
		return Clause{Replay: whole.String(), From: ts.next().value}
	case ts.at("CONVERT", "TO"):
		return Clause{Replay: whole.String()}
	}
	return parseOptions(ts)
}

// parseOptions reads table options, which need no commas between them.
func parseOptions(ts tokens) (clause Clause) {
	for len(ts) > 0 {
		start := ts
		ts.accept("DEFAULT")
		switch {
		case ts.accept("FORCE"):
		case ts.accept("CHARACTER|CHAR", "SET"), ts.accept("CHARSET|COLLATE"):
			ts.value()
			clause.Replay += " " + start[:len(start)-len(ts)].String()
		case ts.accept("ENGINE"):
			if engine := ts.value(); !KeepsRows(engine) {
				return Clause{Opaque: "ENGINE=" + engine}
			}
		case ts.accept(harmlessOptions):
			ts.value()
		default:
			return opaque(start)
		}
	}
	return clause
}

// KeepsRows reports whether a storage engine is known to hold just what was written to it.
func KeepsRows(engine string) bool {
	return tokens{{kind: word, text: engine}}.at(rowKeepingEngines)
}

func (ts *tokens) value() string {
	ts.accept("=")
	return ts.next().value
}

func opaque(ts tokens) Clause {
	return Clause{Opaque: strings.ToUpper(strings.TrimSpace(ts[:min(len(ts), 2)].String()))}
}

func ifExists(ts *tokens) string {
	if ts.accept("IF", "EXISTS") {
		return "IF EXISTS "
	}
	return ""
}
