package lower

import (
	"regexp"
	"slices"
	"strings"

	"flexviews/internal/convert/rel"
)

// An operator gets AVG with more digits than its type shows, and likewise the SUM / COUNT that stands in for it. But
// MySQL 9 rounds every quotient to its type. So where those digits count, such a server is given another expression of
// the same type.
const ifQuotientsAreRounded = "IF(1 / 3 * 3 < 0.99995, ?, ?)"

var (
	hidesDigits = regexp.MustCompile(`^(\?(<|>|<=|>=|(NOT)?BETWEEN\?AND)\?|(FLOOR|CEIL|CEILING|ROUND)\(\?\)|FORMAT\(.*|CAST\(\?AS(DECIMAL|SIGNED|UNSIGNED).*)$`)
	cutsDigits  = regexp.MustCompile(`^(ROUND|TRUNCATE)\(\?,\?\)$`)
	fewDigits   = regexp.MustCompile(`^[0-4]$`) // any AVG shows as many
)

func keepMeanDigits(e *rel.Expr) *rel.Expr {
	e = e.MapArgs(keepMeanDigits)
	i := slices.IndexFunc(e.Args, func(arg *rel.Expr) bool { return arg.Bare().Kind == rel.Mean })
	if i < 0 {
		return e
	}
	var precise *rel.Expr
	sum, count := e.Args[i].Bare().Args[0], e.Args[i].Bare().Args[1]
	switch shape := strings.ReplaceAll(e.Shape, " ", ""); {
	case shape == "?*?":
		precise = rel.Make(rel.Other, "? * ? / ?", e.Args[1-i], sum, count)
	case shape == "?/?" && i == 0:
		precise = rel.Make(rel.Other, "? / 1 / (? * ?)", sum, count, e.Args[1])
	case shape == "?/?":
		precise = rel.Make(rel.Other, "? * ? / ?", e.Args[0], count, sum)
	case hidesDigits.MatchString(shape), cutsDigits.MatchString(shape) && fewDigits.MatchString(e.Args[1].Shape):
		precise = e.MapArgs(func(arg *rel.Expr) *rel.Expr {
			if arg.Bare().Kind == rel.Mean {
				return rel.Make(rel.Other, "? * 1.00000 / ?", arg.Bare().Args...)
			}
			return arg
		})
	default:
		return e
	}
	return rel.Make(rel.Other, ifQuotientsAreRounded, precise, e)
}
