package ddl

// Primary is the name of every primary key.
const Primary = "PRIMARY"

// Index is an index of any kind.
type Index struct {
	Name    string   // empty if the server chose it
	Unique  bool     `json:",omitempty"`
	Columns []string // an expression has an empty name
}

// ForeignKey is a foreign key, as far as it changes rows of its table by itself.
type ForeignKey struct {
	Name          string // empty if the server chose it
	Columns       []string
	Parent        Name
	ParentColumns []string // empty for the parent's primary key
	OnDelete      Action
	OnUpdate      Action
}

// Acts reports whether the key ever changes rows.
func (k ForeignKey) Acts() bool { return k.OnDelete != Restrict || k.OnUpdate != Restrict }

// Action is what a foreign key does to its table when a parent row goes or changes.
type Action uint8

// The actions.
const (
	Restrict Action = iota
	Cascade
	SetValue // SET NULL or SET DEFAULT
)

// parseColumn reads a column's name and definition, and leaves out of the replay whatever needs keys or other tables.
func (d Dialect) parseColumn(table Name, head, from string, ts tokens) Clause {
	name := ts.next()
	clause := Clause{From: from, To: name.value, Defines: true}
	var kept tokens
	keep := func(sql string) { kept = append(kept, token{text: " " + sql + " "}) }
	index := func(called string, unique bool) {
		clause.AddsIndexes = append(clause.AddsIndexes, Index{Name: called, Unique: unique, Columns: []string{name.value}})
	}
	for len(ts) > 0 {
		switch {
		case ts.at("AFTER"):
			kept = append(kept, ts.next(), ts.next())
		case ts.accept("GENERATED", "ALWAYS"), ts.accept("VIRTUAL|STORED|PERSISTENT|INVISIBLE|VISIBLE"):
		case ts.accept("AS"):
			if clause.Generated = true; ts.next().kind != group {
				return Clause{Opaque: "AS ROW"}
			}
		case ts.accept("AUTO_INCREMENT"):
			clause.AutoIncrement = true
			keep("NOT NULL")
		case ts.at("SERIAL"):
			if !ts.accept("SERIAL", "DEFAULT", "VALUE") && ts.accept("SERIAL") {
				keep("BIGINT UNSIGNED")
			}
			clause.AutoIncrement = true
			index("", true)
			keep("NOT NULL")
		case ts.accept("UNIQUE", "KEY"), ts.accept("UNIQUE"):
			index("", true)
		case ts.accept("PRIMARY", "KEY"), ts.accept("KEY"):
			index(Primary, true)
		case ts.accept("REFERENCES"):
			index("", false)
			clause.AddsForeignKey = d.parseReference(table, ForeignKey{Columns: []string{name.value}}, &ts)
		default:
			kept = append(kept, ts.next())
		}
	}
	clause.Replay = head + name.text + " " + kept.String()
	return clause
}

func (d Dialect) parseConstraint(table Name, ts tokens) Clause {
	var name string
	if ts.accept("CONSTRAINT") {
		if ts.accept("IF", "NOT", "EXISTS"); !ts.at(constraintStarts) {
			name = ts.next().value
		}
	}
	kind := tokens{ts.next()}
	if kind.at("CHECK") {
		return Clause{}
	}
	ts.accept("INDEX|KEY")
	ts.accept("IF", "NOT", "EXISTS")
	index := Index{Name: name, Unique: kind.at("PRIMARY|UNIQUE")}
	if !ts.atGroup() && !ts.at("USING") {
		index.Name = ts.next().value
	}
	if index.Columns = d.columnList(&ts); kind.at("PRIMARY") {
		index.Name = Primary
	}
	if !ts.accept("REFERENCES") {
		return Clause{AddsIndexes: []Index{index}}
	}
	// The server may make an index for a foreign key, under either name.
	return Clause{
		AddsIndexes:    []Index{index, {Name: name, Columns: index.Columns}},
		AddsForeignKey: d.parseReference(table, ForeignKey{Name: name, Columns: index.Columns}, &ts),
	}
}

// parseReference reads what follows REFERENCES.
func (d Dialect) parseReference(table Name, key ForeignKey, ts *tokens) *ForeignKey {
	d.Schema = table.Schema
	if key.Parent = d.name(ts); ts.atGroup() {
		key.ParentColumns = d.columnList(ts)
	}
	ts.accept("MATCH", "FULL|PARTIAL|SIMPLE")
	for ts.at("ON", "DELETE|UPDATE") {
		action := &key.OnUpdate
		if ts.at("ON", "DELETE") {
			action = &key.OnDelete
		}
		*ts = (*ts)[2:]
		switch {
		case ts.accept("CASCADE"):
			*action = Cascade
		case ts.accept("SET", "NULL|DEFAULT"):
			*action = SetValue
		case ts.accept("RESTRICT"), ts.accept("NO", "ACTION"):
		}
	}
	return &key
}

// columnList reads up to the end of the next parentheses, and returns the columns that they list.
func (d Dialect) columnList(ts *tokens) (columns []string) {
	for len(*ts) > 0 && !ts.atGroup() {
		ts.next()
	}
	for _, item := range d.scanAll(ts.next().value).list() {
		if item.atGroup() {
			item = nil
		}
		columns = append(columns, item.next().value)
	}
	return columns
}
