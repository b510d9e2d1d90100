// Package bind turns a SELECT into the relational form, resolving its names as the servers do, and refuses what has no
// place in that form.
package bind

import (
	"slices"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
)

// The limits on one query.
const (
	MaxTokens = 100_000
	MaxTables = 256
)

// Request is a query with its surroundings.
type Request struct {
	Script   string
	Tokens   lex.Tokens
	Columns  []string // new names for the result's columns, or nil
	Database string   // of unqualified tables
	Describe func(schema, table string, line int) rel.Layout
}

// Query is a bound SELECT.
type Query struct {
	Block    *rel.Block
	AnyTable *rel.Table // one of the stored tables that it reads
	Absent   []Absent
	Ordered  bool // it has an ORDER BY, which Block leaves out
}

// Absent is a column that must not exist: GROUP BY has been taken to mean an alias of that name, and the server would
// prefer the column.
type Absent struct{ Schema, Table, Column string }

type binder struct {
	Request
	*source
	cursor     int // a token at or shortly before what is being bound, since only expressions have positions
	tableCount int
	expanding  []*ast.CommonTableExpression
	first      *rel.Table
	absent     []Absent
	ordered    bool
}

// Bind binds a query, or fails through lex.Fail.
func Bind(r Request) Query {
	if len(r.Tokens) > MaxTokens {
		lex.Fail(r.Tokens[0].Line, "the query has more words and signs than the limit of %d; write REFRESH COMPLETE before AS", MaxTokens)
	}
	b := &binder{Request: r, source: newSource(r.Tokens)}
	block := scope{binder: b}.query(b.parse(), nil, false)
	if b.first == nil {
		lex.Refuse(block.Line, "a query that reads no table")
	}
	nameColumns(block, r.Columns)
	return Query{block, b.first, b.absent, b.ordered}
}

func (b *binder) line() int { return b.tokens.At(b.cursor).Line }

// refuse refuses a construct at the next of its keywords.
func (b *binder) refuse(construct string, keywords ...string) {
	lex.Refuse(b.tokens.At(b.find(b.cursor, keywords...)).Line, construct)
}

// query binds any query. For EXISTS only whether it has rows matters.
func (s scope) query(n ast.Node, outer *scope, forExists bool) (b *rel.Block) {
	s = scope{binder: s.binder, ctes: s.ctes, outer: outer}
	var order *ast.OrderByClause
	var limit *ast.Limit
	switch n := n.(type) {
	case *ast.SelectStmt:
		b, order, limit = s.with(n.With).selectBlock(n, forExists), n.OrderBy, n.Limit
	case *ast.SetOprStmt:
		b, order, limit = s.with(n.With).query(n.SelectList, outer, false), n.OrderBy, n.Limit
	case *ast.SetOprSelectList:
		b, order, limit = s.with(n.With).union(n.Selects), n.OrderBy, n.Limit
	default:
		lex.Fail(s.line(), "a view's query must be a SELECT")
	}
	if limit != nil && (!forExists || limit.Offset != nil || limit.Count != nil && canonical(limit.Count) == "0") {
		s.refuse("LIMIT", "LIMIT", "FETCH")
	}
	if order != nil {
		s.ordered = true
		if !b.Grouped && slices.ContainsFunc(order.Items, func(item *ast.ByItem) bool { return ast.HasAggFlag(item.Expr) }) {
			s.refuse("an aggregate that is only in ORDER BY", "ORDER")
		}
	}
	return b
}

// union binds a chain of set operations. A UNION DISTINCT removes the duplicates of everything before it.
func (s scope) union(nodes []ast.Node) *rel.Block {
	var branches []*rel.Block
	distinct := 0
	for i, n := range nodes {
		var operator *ast.SetOprType
		switch n := n.(type) {
		case *ast.SelectStmt:
			operator = n.AfterSetOperator
		case *ast.SetOprSelectList:
			operator = n.AfterSetOperator
		}
		switch {
		case i == 0 || *operator == ast.UnionAll:
		case *operator == ast.Union:
			distinct = i + 1
		default:
			s.refuse(operator.String(), "INTERSECT", "EXCEPT")
		}
		branches = append(branches, s.query(n, s.outer, false))
	}
	if distinct > 0 {
		head := unionAll(branches[:distinct])
		head.Distinct = true
		branches = append([]*rel.Block{head}, branches[distinct:]...)
	}
	return unionAll(branches)
}

func unionAll(branches []*rel.Block) *rel.Block {
	first := branches[0]
	if len(branches) == 1 {
		return first
	}
	wanted := slices.Clone(first.Outputs)
	for _, branch := range branches {
		checkClosed(branch, "a UNION")
		if n := len(branch.Outputs); n != len(wanted) && !slices.ContainsFunc(slices.Concat(wanted, branch.Outputs), rel.Output.IsStar) {
			lex.Fail(branch.Line, "this part of the UNION has %d columns, and the first has %d", n, len(wanted))
		}
		names := rel.Names{}
		for i, o := range branch.Outputs {
			if !o.IsStar() {
				branch.Outputs[i].Name = names.Fresh(o.Name)
			}
		}
	}
	union := rel.Select(first, "branch")
	for i, o := range union.Outputs {
		if !o.IsStar() {
			union.Outputs[i].Name = wanted[i].Name
		}
	}
	for _, branch := range branches[1:] {
		union.From = append(union.From, rel.Join{Kind: rel.UnionAll, Table: &rel.Table{Alias: "branch", View: branch}})
	}
	return union
}
