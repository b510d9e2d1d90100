package rel

import "slices"

// JoinKind is how a table joins those before it.
type JoinKind string

// The kinds of join, spelt as add_table takes them. A block's first table is Inner.
const (
	Inner    JoinKind = "INNER"
	Left     JoinKind = "LEFT"
	Semi     JoinKind = "SEMI"
	Anti     JoinKind = "ANTI"
	UnionAll JoinKind = "UNION ALL"
)

// Join is a link of a left-deep chain.
type Join struct {
	Kind  JoinKind
	Table *Table
	On    []*Expr
	Using []string // says the same as On; kept only where the server must work out what the names mean
	Aside bool     // the join adds a subquery's value, and neither drops nor repeats a row
}

// Output is a result column, or for a Star several.
type Output struct {
	Name string
	Expr *Expr
}

// Block is one SELECT, or a union of them.
type Block struct {
	Line     int
	From     []Join
	Where    []*Expr
	Grouped  bool // with no Keys, all rows form one group
	Keys     []*Expr
	Having   []*Expr
	Outputs  []Output
	Distinct bool
}

// Select returns a block that reads all of another.
func Select(view *Block, alias string) *Block {
	t := &Table{Alias: alias, View: view}
	return &Block{Line: view.Line, From: []Join{{Kind: Inner, Table: t}}, Outputs: t.Outputs(view.Line)}
}

// IsUnion reports whether the block's tables are the branches of a union.
func (b *Block) IsUnion() bool { return len(b.From) > 1 && b.From[1].Kind == UnionAll }

// Values returns the outputs' expressions.
func (b *Block) Values() []*Expr { return Map(b.Outputs, func(o Output) *Expr { return o.Expr }) }

// Tables returns the tables that the block's expressions can name.
func (b *Block) Tables() (tables []*Table) {
	for _, j := range b.From {
		tables = append(tables, j.Table)
		if j.Table.Nested != nil {
			tables = append(tables, j.Table.Nested.Tables()...)
		}
	}
	return tables
}

// Exprs returns all of the block's expressions.
func (b *Block) Exprs() []*Expr {
	all := slices.Concat(b.Where, b.Keys, b.Having, b.Values())
	for _, j := range b.From {
		all = append(all, j.On...)
		if j.Table.Nested != nil {
			all = append(all, j.Table.Nested.Exprs()...)
		}
	}
	return all
}

// OuterColumns returns the columns that a subquery takes from enclosing queries.
func (b *Block) OuterColumns() []*Expr {
	own := b.Tables()
	_, outer := Split(slices.Concat(Map(b.Exprs(), (*Expr).Columns)...), func(c *Expr) bool { return c.In(own) })
	return outer
}

// Map returns a copy of the block, with f applied to each expression outside its tables.
func (b *Block) Map(f func(*Expr) *Expr) *Block {
	mapped := *b
	mapped.From = Map(b.From, func(j Join) Join {
		j.On = Map(j.On, f)
		return j
	})
	mapped.Where, mapped.Keys, mapped.Having = Map(b.Where, f), Map(b.Keys, f), Map(b.Having, f)
	mapped.Outputs = Map(b.Outputs, func(o Output) Output { return Output{o.Name, f(o.Expr)} })
	return &mapped
}

// Clone returns a copy that may be changed.
func (b *Block) Clone() *Block { return b.Map(func(e *Expr) *Expr { return e }) }

// Rewrite returns a copy with each expression rewritten.
func (b *Block) Rewrite(replace func(*Expr) *Expr) *Block {
	return b.Map(func(e *Expr) *Expr { return e.Rewrite(replace) })
}
