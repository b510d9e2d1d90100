package aggregate

import (
	"fmt"
	"slices"
)

const (
	asGiven  = "<<expr>>"
	asDouble = "(<<expr>>) * 1e0"
	asBits   = "(<<expr>>) | 0"
	decimal  = "DECIMAL(65, <<scale>>)"
)

var (
	count    = total("count", "BIGINT", "IF(<<x>> IS NULL, 0, w)")
	sum      = total("sum", decimal, "<<x>> * w")
	distinct = distinctTotal("distinct", "BIGINT", "turn")
)

// Rules returns every rule, those of one type in order of preference.
func Rules() []Rule {
	return slices.Concat(
		[]Rule{{Type: "COUNT", Call: "COUNT(<<expr>>)", Input: asGiven, States: []State{count}, Final: "<<count>>"}},
		sums("SUM", "IF(<<count>> = 0, NULL, %s)"),
		sums("AVG", "%s / NULLIF(<<count>>, 0)"),
		extremes("MIN", "<", "<<up>>"),
		extremes("MAX", ">", "<<down>>"),
		distincts(),
		spreads("VAR_POP", "%s", "<<count>>"),
		spreads("VAR_SAMP", "%s", "<<count>> - 1"),
		spreads("STDDEV_POP", "SQRT(%s)", "<<count>>"),
		spreads("STDDEV_SAMP", "SQRT(%s)", "<<count>> - 1"),
		bits(),
		orderedSets(),
	)
}

// sums adds DOUBLEs of ordinary size as DECIMALs, where what came can go without a trace, and counts the others.
func sums(name, final string) []Rule {
	ordinary := func(x string) string {
		return fmt.Sprintf("(%s = 0 OR ABS(%[1]s) BETWEEN 1e-13 AND 1e22)", x)
	}
	ordinarySum := total("sum", "DECIMAL(65, 30)", "CAST(IF("+ordinary("<<x>>")+", <<x>>, 0) AS DECIMAL(65, 30)) * w")
	outliers := total("outliers", "BIGINT", "IF(NOT "+ordinary("<<x>>")+", w, 0)")
	call := name + "(<<expr>>)"
	return []Rule{
		{Type: name, Needs: exact, Call: call, Input: asGiven, States: []State{count, sum}, Final: fmt.Sprintf(final, sum.merged())},
		{
			Type: name, Call: call, Input: asDouble, States: []State{count, ordinarySum, outliers},
			Counts: rarely, Counted: "IF(" + ordinary(asDouble) + ", NULL, " + asDouble + ")",
			Final: fmt.Sprintf(final, "("+ordinarySum.merged()+" * 1e0 + IF("+outliers.merged()+
				" = 0, 0, (SELECT SUM(b.v1 * b.fv$rows) <<values>>)))"),
		},
	}
}

// extremes reads the side table only when the extreme itself may have gone.
func extremes(name, better, order string) []Rule {
	came := fact("came", name+"(IF(w > 0, <<v>>, NULL))")
	went := fact("went", name+"(IF(w < 0, <<v>>, NULL))")
	rule := func(needs, lookUp string) Rule {
		return Rule{
			Type: name, Needs: needs, Call: name + "(<<expr>>)", Counts: byBytes, Counted: asGiven, States: []State{came, went},
			Final: fmt.Sprintf("CASE WHEN %[1]s %[3]s= <<old>> OR %[1]s %[3]s= %[2]s THEN (%[4]s)"+
				" WHEN <<old>> IS NULL OR %[2]s %[3]s <<old>> THEN %[2]s ELSE <<old>> END", went.changed(), came.changed(), better, lookUp),
		}
	}
	// ORDER BY can use the index, but looks only at the first max_sort_length bytes.
	return []Rule{rule(short, "SELECT b.v1 <<values>> ORDER BY "+order+" LIMIT 1"), rule(anything, "SELECT "+name+"(b.v1) <<values>>")}
}

func distincts() []Rule {
	distinctSum := distinctTotal("sum", decimal, "<<v>> * CAST(turn AS DECIMAL)")
	rule := func(function, needs, counted, final string, states ...State) Rule {
		return Rule{
			Type: function + "_DISTINCT", Needs: needs, Call: function + "(DISTINCT <<expr>>)",
			Counts: byCollation, Counted: counted, States: states, Final: final,
		}
	}
	return []Rule{
		rule("COUNT", anything, asGiven, distinct.merged(), distinct),
		rule("SUM", exact, asGiven, "IF("+distinct.merged()+" = 0, NULL, "+distinctSum.merged()+")", distinct, distinctSum),
		rule("SUM", anything, asDouble, "(SELECT SUM(b.v1) <<values>>)"),
		rule("AVG", exact, asGiven, distinctSum.merged()+" / NULLIF("+distinct.merged()+", 0)", distinct, distinctSum),
		rule("AVG", anything, asDouble, "(SELECT AVG(b.v1) <<values>>)"),
	}
}

// spreads subtracts in exact arithmetic where it can, so that a large offset costs no digits.
func spreads(name, final, divisor string) []Rule {
	squares := total("squares", "DECIMAL(65, 18)", "CAST(<<x>> AS "+decimal+") * <<x>> * w")
	variance := fmt.Sprintf("(<<count>> * %s - %s * %[2]s) * 1e0 / NULLIF(<<count>> * 1e0 * (%s), 0)", squares.merged(), sum.merged(), divisor)
	call := name + "(<<expr>>)"
	return []Rule{
		{Type: name, Needs: narrow, Call: call, Input: asGiven, States: []State{count, sum, squares}, Final: fmt.Sprintf(final, variance)},
		{Type: name, Call: call, Counts: byCollation, Counted: asDouble, Final: "(SELECT " + name + "(b.v1) <<each>>)"},
	}
}

func bits() []Rule {
	absorbing := func(name, operator, neutral string) Rule {
		came, went := fact("came", name+"(IF(w > 0, <<v>>, NULL))"), fact("went", "MIN(IF(w < 0, <<v>>, NULL))")
		return Rule{
			Type: name, Call: name + "(<<expr>>)", Counts: byCollation, Counted: asBits, States: []State{came, went},
			Final: fmt.Sprintf("IF(%s IS NULL, IFNULL(<<old>>, %s) %s %s, (SELECT %s(b.v1) <<values>>))",
				went.changed(), neutral, operator, came.changed(), name),
		}
	}
	xor := State{Name: "xor", Definition: "BIGINT UNSIGNED", PerRow: "IF(w MOD 2, <<x>>, NULL)", Combine: "BIT_XOR", Operator: "^"}
	return []Rule{
		absorbing("BIT_AND", "&", "~0"),
		absorbing("BIT_OR", "|", "~~0"),
		{Type: "BIT_XOR", Call: "BIT_XOR(<<expr>>)", Input: asBits, States: []State{xor}, Final: xor.merged()},
	}
}

func orderedSets() []Rule {
	return []Rule{
		{
			Type: "PERCENTILE", Counts: byCollation, Counted: asGiven,
			Call: "SUBSTRING_INDEX(SUBSTRING_INDEX(GROUP_CONCAT(<<expr>> ORDER BY (<<expr>>) + 0), ','," +
				" GREATEST(1, CEIL(COUNT(<<expr>>) * <<percent>> * 0.01))), ',', -1) + 0",
			Final: "(SELECT b.v1 <<values>> ORDER BY SUM(b.fv$rows) OVER (ORDER BY b.v1) * 100 < SUM(b.fv$rows) OVER () * <<percent>>, b.v1 LIMIT 1)",
		},
		{
			Type: "GROUP_CONCAT", Call: "GROUP_CONCAT(<<expr>>)", Counts: byBytes, Counted: asGiven,
			Final: "(SELECT GROUP_CONCAT(<<arguments>>) <<each>>)",
		},
	}
}
