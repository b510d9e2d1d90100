package ddl

// Definition holds what SHOW CREATE TABLE tells and SHOW COLUMNS does not.
type Definition struct {
	Engine      string // empty for a view
	Defaults    string // the table's character set and collation, as table options
	ForeignKeys []ForeignKey
	Indexes     []Index
	Versioned   bool
	RowEnd      string // the column that ends a row's version, unless it is hidden
	Columns     map[string]ColumnTraits
}

// ColumnTraits are the parts of a column's type that SHOW COLUMNS leaves out.
type ColumnTraits struct {
	SRID string
	JSON bool // MariaDB's JSON, which is text with a check
}

// ParseDefinition reads the output of SHOW CREATE TABLE.
func (d Dialect) ParseDefinition(table Name, text string) Definition {
	definition := Definition{Columns: map[string]ColumnTraits{}}
	ts := d.scanAll(text)
	if !ts.accept("CREATE", "TABLE") && !ts.accept("CREATE", "TEMPORARY", "TABLE") {
		return definition
	}
	d.name(&ts)
	for _, item := range d.scanAll(ts.next().value).list() {
		if item.at(constraintStarts) {
			if clause := d.parseConstraint(table, item); clause.AddsForeignKey != nil {
				definition.ForeignKeys = append(definition.ForeignKeys, *clause.AddsForeignKey)
			} else {
				definition.Indexes = append(definition.Indexes, clause.AddsIndexes...)
			}
			continue
		}
		name := item.next().value
		if item.has("AS", "ROW", "END") {
			definition.RowEnd = name
		}
		var traits ColumnTraits
		if item.seek("SRID") {
			traits.SRID = item.next().value
		}
		traits.JSON = item.seek("CHECK") && d.scanAll(item.next().value).at("JSON_VALID")
		definition.Columns[name] = traits
	}
	option := func(name string) string {
		if rest := ts; rest.seek(name) {
			return rest.value()
		}
		return ""
	}
	definition.Engine, definition.Versioned = option("ENGINE"), ts.has("WITH", "SYSTEM", "VERSIONING")
	definition.Defaults = "CHARSET=" + option("CHARSET")
	if collation := option("COLLATE"); collation != "" {
		definition.Defaults += " COLLATE=" + collation
	}
	return definition
}

// Members counts the labels in the type of an ENUM or SET column.
func Members(columnType string) int {
	var d Dialect
	ts := d.scanAll(columnType)
	ts.next()
	return len(d.scanAll(ts.next().value).list())
}
