package bind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pingcap/tidb/pkg/parser"
	"github.com/pingcap/tidb/pkg/parser/ast"
	"github.com/pingcap/tidb/pkg/parser/format"
	_ "github.com/pingcap/tidb/pkg/parser/test_driver" // the parser's plain literal nodes

	"flexviews/internal/convert/lex"
)

// source is a query's tokens beside the text that the parser is shown.
type source struct {
	tokens  lex.Tokens
	masked  string
	offsets []int // where each token starts in masked, and then where the last one ends
	parser  *parser.Parser
}

func newSource(tokens lex.Tokens) *source {
	s := &source{tokens: fuse(tokens), parser: parser.New()}
	var text strings.Builder
	for i, shown := range mask(s.tokens) {
		// The parser knows COUNT and its like only just before a parenthesis. Offset 0 is kept for "no position".
		if i == 0 || !s.tokens[i].Is("(", ".") && !s.tokens[i-1].Is(".") {
			text.WriteByte(' ')
		}
		s.offsets = append(s.offsets, text.Len())
		text.WriteString(shown)
	}
	s.masked, s.offsets = text.String(), append(s.offsets, text.Len())
	return s
}

var errorColumn = regexp.MustCompile(`^line (\d+) column (\d+) near`)

func (s *source) parse() ast.Node {
	statement, err := s.parser.ParseOneStmt(s.masked, "", "")
	if err == nil {
		return statement
	}
	const hint = "if the server accepts this SQL, write REFRESH COMPLETE before AS"
	place := errorColumn.FindStringSubmatch(err.Error())
	if place == nil {
		lex.Fail(s.tokens[0].Line, "%v; %s", err, hint)
	}
	// The parser has read up to the end of the token that it rejects.
	line, _ := strconv.Atoi(place[1])
	offset, _ := strconv.Atoi(place[2])
	offset += len(strings.Join(strings.Split(s.masked, "\n")[:line-1], "\n"))
	i, _ := slices.BinarySearch(s.offsets[:len(s.tokens)], offset)
	near := s.tokens[max(i-1, 0):]
	lex.Fail(near[0].Line, "syntax error near %.40q; %s", strings.TrimSpace(near[:min(len(near), 8)].String()), hint)
	return nil
}

// start returns the index of an expression's first token, or -1 for one that the parser or mask made up.
func (s *source) start(n ast.Node) int {
	if exists, ok := n.(*ast.ExistsSubqueryExpr); ok { // the parser folds NOT into it, and is vague about the position
		if exists.Not {
			return s.start(exists.Sel) - 2
		}
		return s.start(exists.Sel) - 1
	}
	if i, found := slices.BinarySearch(s.offsets, n.OriginTextPosition()); found {
		return i
	}
	return -1
}

// operands returns the outermost expressions inside n, in the order written.
func (s *source) operands(n ast.ExprNode) []ast.ExprNode {
	c := &collector{source: s, root: n}
	n.Accept(c)
	slices.SortFunc(c.found, func(a, b ast.ExprNode) int { return s.start(a) - s.start(b) })
	return c.found
}

type collector struct {
	*source
	root  ast.Node
	found []ast.ExprNode
}

func (c *collector) Enter(n ast.Node) (ast.Node, bool) {
	e, ok := n.(ast.ExprNode)
	if ok = ok && n != c.root && c.start(n) >= 0; ok {
		c.found = append(c.found, e)
	}
	return n, ok
}

func (c *collector) Leave(n ast.Node) (ast.Node, bool) { return n, true }

// span is a range of tokens.
type span struct{ start, end int }

// extent returns an expression's tokens, given those of its operands. The parser records only where it starts.
func (s *source) extent(n ast.ExprNode, operands []span) span {
	start := s.start(n)
	end, infix := start+1, len(operands) > 0 && operands[0].start == start
	at := start
	for _, o := range operands {
		for ; at < o.start; at++ {
			if s.tokens[at].Is("(") {
				end = max(end, s.tokens.Closing(at)+1)
			}
		}
		at, end = o.end, max(end, o.end)
	}
	next := s.tokens.At(end)
	switch n := n.(type) {
	case *ast.ColumnNameExpr:
		for s.tokens.At(end).Is(".") {
			end += 2
		}
	case *ast.IsNullExpr, *ast.IsTruthExpr:
		if end += 2; s.tokens[end-1].Is("NOT") {
			end++
		}
	case *ast.SetCollationExpr:
		end += 2
	case *ast.PatternLikeOrIlikeExpr:
		if n.EscapeExplicit {
			end += 2
		}
	case *ast.CaseExpr:
		end++
	case *ast.FuncCallExpr, *ast.AggregateFuncExpr:
		switch {
		case len(operands) == 0 && next.Kind == lex.String: // DATE '2020-01-01'
			end++
		case len(operands) == 0:
			end = s.tokens.Closing(s.find(start, "(")) + 1
		case infix && len(operands) == 1: // a->'$.b'
			end += 2
		case infix && s.tokens[operands[1].start-1].Is("INTERVAL"):
			end++
		}
	}
	return span{start, end}
}

// confirm makes sure that no part of an expression lies outside the tokens that were found for it.
func (s *source) confirm(n ast.ExprNode, found span) {
	again, err := s.parser.ParseOneStmt("DO "+s.masked[s.offsets[found.start]:s.offsets[min(found.end, len(s.tokens))]], "", "")
	if do, ok := again.(*ast.DoStmt); err != nil || !ok || len(do.Exprs) != 1 || canonical(do.Exprs[0]) != canonical(n) {
		lex.Refuse(s.tokens[found.start].Line, "the expression that starts with "+s.tokens[found.start].Text)
	}
}

func canonical(n ast.Node) string {
	var text strings.Builder
	if err := n.Restore(format.NewRestoreCtx(format.DefaultRestoreFlags, &text)); err != nil {
		return err.Error()
	}
	return text.String()
}

// find returns the index of the first of the keywords at or after token i, or else i.
func (s *source) find(i int, keywords ...string) int {
	return i + max(0, slices.IndexFunc(s.tokens[i:], func(t lex.Token) bool { return t.Is(keywords...) }))
}
