package bind

import (
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser"
	"github.com/pingcap/tidb/pkg/parser/charset"

	"flexviews/internal/convert/lex"
)

// maxDigits is the length of the longest number that the parser is shown; far longer ones make it panic.
const maxDigits = 18

// fuse joins each literal that is written as several tokens, such as _utf8mb4'a' 'b', into one.
func fuse(tokens lex.Tokens) (fused lex.Tokens) {
	for _, t := range tokens {
		last := len(fused) - 1
		if p := fused.At(last); t.Kind == lex.String && p.Kind == lex.String || introduces(p, t) {
			fused[last].Kind, fused[last].Text = lex.String, p.Text+lex.Tokens{t}.String()
			continue
		}
		fused = append(fused, t)
	}
	return fused
}

func introduces(word, t lex.Token) bool {
	if name, ok := strings.CutPrefix(word.Text, "_"); ok && word.Kind == lex.Word {
		known, _ := charset.GetCharsetInfo(name) // the error only says whether the parser supports it
		return known != nil && (t.Kind == lex.String || t.Kind == lex.Number || t.Is("X", "B"))
	}
	return t.Kind == lex.String && !t.Spaced && t.Text[0] == '\'' && word.Is("N", "X", "B")
}

// mask returns what the parser is shown in place of each token. The parser gives only the query's structure, and the
// text comes from the tokens, so whatever it would choke on inside an expression can be hidden from it.
func mask(tokens lex.Tokens) []string {
	shown := make([]string, len(tokens))
	var calls []lex.Token // what stands before each open parenthesis
	for i := 0; i < len(tokens); i++ {
		t, call := tokens[i], lex.Tokens(calls).At(len(calls)-1)
		shown[i] = maskToken(tokens, i) + shown[i]
		switch {
		case t.Is("("):
			calls = append(calls, tokens.At(i-1))
			if opensBareJoin(tokens, i) {
				shown[tokens.Closing(i)] = " ON 1"
			}
		case t.Is(")"):
			calls = calls[:len(calls)-1]
		case tokens.At(i - 1).Is("."):
		case call.Is("CAST") && t.Is("AS"):
			shown[i], i = "AS CHAR", tokens.Closing(i)-1
		case call.Is("CONVERT") && t.Is(",", "USING"):
			shown[i], i = ", CHAR", tokens.Closing(i)-1
		case call.Is("CHAR") && t.Is("USING"), call.Is("JSON_VALUE") && (t.Is("RETURNING", "DEFAULT") || tokens.At(i+1).Is("ON")):
			shown[i], i = "", tokens.Closing(i)-1
		}
	}
	return shown
}

func maskToken(tokens lex.Tokens, i int) string {
	t, before, after := tokens[i], tokens.At(i-1), tokens.At(i+1)
	switch {
	case t.Kind == lex.Variable:
		lex.Refuse(t.Line, "the variable "+t.Text)
	case t.Kind == lex.Conditional:
		lex.Refuse(t.Line, "a /*! */ comment")
	case t.Is("{"):
		lex.Refuse(t.Line, "the ODBC syntax { }")
	case before.Is(".") || after.Is(".") && !after.Spaced:
	case t.Is("FULL") && after.Is("JOIN", "OUTER"):
		lex.Fail(t.Line, "neither MySQL nor MariaDB has FULL JOIN; write a UNION ALL of two outer joins")
	case t.Is("JSON_TABLE", "LATERAL") && after.Is("("):
		lex.Refuse(t.Line, strings.ToUpper(t.Text))
	case t.Is("(") && after.Is("SELECT", "WITH", "(") && hasColumnList(tokens, i): // the parser takes one only there
		return " LATERAL ("
	case t.Is("OVER") && before.Is(")"):
		lex.Refuse(t.Line, "a window function (OVER)")
	case t.Is("INTERVAL") && after.Is("(") && !isList(tokens, i+1): // the parser would expect the function INTERVAL()
		return "INTERVAL +"
	case before.Is("COLLATE"):
		return "binary"
	case t.Is("SOUNDS") && after.Is("LIKE"), t.Is("INNER") && before.Is("NATURAL"), t.Is("STRAIGHT_JOIN") && before.Is("SELECT", "DISTINCT"):
		return ""
	case t.Is("STRAIGHT_JOIN"):
		return "JOIN"
	case t.Is(reservedByParser...) && !after.Is("("):
		return "`" + t.Text + "`"
	case t.Kind == lex.Number && len(t.Text) > maxDigits:
		return "0.0"
	case t.Kind == lex.String && t.Text[0] != '\'' && t.Text[0] != '"':
		return "''"
	}
	return t.Text
}

// hasColumnList reports whether token i opens a derived table as in "(SELECT ...) AS d (a, b)".
func hasColumnList(tokens lex.Tokens, i int) bool {
	at := tokens.Closing(i) + 1
	if tokens.At(at).Is("AS") {
		at++
	}
	alias := tokens.At(at)
	return tokens.At(i-1).Is("FROM", "JOIN", "STRAIGHT_JOIN", ",", "(") && alias.IsName() && tokens.At(at+1).Is("(") &&
		!tokens.At(i-2).Is("CAST") &&
		!slices.ContainsFunc(parser.Keywords, func(k parser.KeywordsType) bool { return k.Reserved && alias.Is(k.Word) })
}

// isList reports whether the parentheses that token i opens hold several expressions.
func isList(tokens lex.Tokens, i int) bool {
	for i++; !tokens[i].Is(")", ","); i++ {
		if tokens[i].Is("(") {
			i = tokens.Closing(i)
		}
	}
	return tokens[i].Is(",")
}

// reservedByParser are words that at least one server takes as names.
var reservedByParser = []string{
	"ARRAY", "CUME_DIST", "DENSE_RANK", "FIRST_VALUE", "GENERATED", "GROUPS", "ILIKE", "LAG", "LAST_VALUE", "LEAD", "NTH_VALUE",
	"NTILE", "OF", "OPTION", "PERCENT_RANK", "RANK", "ROW_NUMBER", "STORED", "TABLESAMPLE", "VIRTUAL",
}

// opensBareJoin reports whether token i opens the b of "a JOIN (b) JOIN c". The parser would move a inside those
// parentheses, and so to the wrong side of a RIGHT JOIN there, unless its join has a condition.
func opensBareJoin(tokens lex.Tokens, i int) bool {
	return tokens.At(i-1).Is("JOIN", "STRAIGHT_JOIN") && !tokens.At(i-2).Is("LEFT", "RIGHT", "OUTER", "NATURAL") &&
		tokens.At(tokens.Closing(i)+1).Is("JOIN", "STRAIGHT_JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "NATURAL")
}
