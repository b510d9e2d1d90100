package differential

import (
	"fmt"
	"slices"
	"strings"
)

// maxRows keeps the products of joins small.
const maxRows = 600

// generator writes one random query. Its answer never depends on a choice that the server is free to make, except in the
// spelling of someText.
type generator struct {
	dice
	tables []table
	budget int // of joins and nested queries

	subqueries int // begun so far; only outside them may one in ON depend on both sides
}

func randomQuery(d dice, tables []table) table {
	g := &generator{dice: d, tables: tables, budget: 1 + d.IntN(4) + d.IntN(2)*d.IntN(4)}
	with := ""
	if g.oneIn(6) && g.spend() {
		cte := g.query(false)
		with, cte.sql = "WITH w AS ("+cte.sql+") ", "w"
		g.tables = append(slices.Clone(tables), cte, cte, cte)
	}
	q := g.query(true)
	q.sql = with + q.sql
	return q
}

func (g *generator) spend() bool {
	g.budget--
	return g.budget >= 0
}

// source is a FROM clause, or one side of a join.
type source struct {
	table
	aliases []string
}

func (g *generator) single(taken []string) source {
	t := pick(g.dice, g.tables)
	if g.oneIn(5) && g.spend() {
		t = g.query(false)
		t.sql = "(" + t.sql + ")"
	}
	alias := pick(g.dice, slices.DeleteFunc(strings.Fields("p q r x y z"), func(a string) bool { return slices.Contains(taken, a) }))
	s := source{table{sql: t.sql + " " + alias, rows: t.rows}, []string{alias}}
	for _, c := range t.columns {
		if c.kind != result {
			s.columns = append(s.columns, value{alias + "." + c.sql, c.kind})
		}
	}
	return s
}

func (g *generator) from() source {
	s := g.single(nil)
	for g.oneIn(2) && s.rows < maxRows && g.spend() {
		right := g.single(s.aliases)
		if g.oneIn(5) && g.spend() {
			right = g.join(right, g.single(slices.Concat(s.aliases, right.aliases)))
			right.sql = "(" + right.sql + ")"
		}
		s = g.join(s, right)
	}
	return s
}

func (g *generator) join(left, right source) source {
	s := source{table{columns: slices.Concat(left.columns, right.columns), rows: left.rows * right.rows}, slices.Concat(left.aliases, right.aliases)}
	small := s.rows < maxRows
	if small && g.oneIn(8) {
		s.sql = g.of(left.sql+" CROSS JOIN "+right.sql, "("+left.sql+", "+right.sql+")")
		return s
	}
	s.sql = left.sql + g.of(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ") + right.sql
	l := g.column(left.columns)
	on := []string{l.sql + " = " + g.operand(right.columns, l.kind)}
	switch stored := func(s source) bool { return len(s.aliases) == 1 && s.columns[0].sql == s.aliases[0]+".id" }; {
	case small && g.oneIn(6):
		on[0] = g.of(l.sql+g.of(" < ", " <=> ")+g.operand(right.columns, l.kind), "("+on[0]+" OR "+g.plain(s.columns)+")")
	case stored(left) && stored(right) && g.oneIn(5):
		s.sql, s.rows = s.sql+" USING ("+g.of("a", "id", "b, a")+")", s.rows/4
		return s
	default:
		s.rows = max(s.rows/4, left.rows, right.rows)
	}
	if g.oneIn(3) {
		sides := []source{left, right}
		if g.subqueries == 0 {
			sides = append(sides, s)
		}
		on = append(on, g.condition(pick(g.dice, sides).columns))
	}
	s.sql += clause(" ON ", on)
	return s
}

// plain returns a condition with no subquery.
func (g *generator) plain(columns []value) string {
	return (&generator{dice: g.dice}).condition(columns)
}

// query returns a SELECT or a UNION, whose columns are called c0, c1 and so on. A final one is the view's own.
func (g *generator) query(final bool) table {
	if !g.oneIn(6) || !g.spend() {
		return g.block(final)
	}
	q := g.block(false)
	for more := true; more; more = g.oneIn(3) && g.spend() {
		from, distinct := g.from(), g.oneIn(2)
		q.sql += " UNION "
		if !distinct {
			q.sql += "ALL "
		}
		var outputs []value
		for i, c := range q.columns {
			v := value{g.of("NULL", pick(g.dice, literals[c.kind])), c.kind}
			if same := ofKind(from.columns, c.kind); len(same) > 0 && !g.oneIn(5) {
				v = pick(g.dice, same)
			}
			if outputs = append(outputs, v); distinct {
				q.columns[i] = grouped(c)
			}
		}
		q.sql += "SELECT " + list(outputs, sqlOf) + " FROM " + from.sql + g.where(from.columns)
		q.rows += from.rows
	}
	return q
}

func (g *generator) where(columns []value) string {
	var conjuncts []string
	for g.oneIn(2) && len(conjuncts) < 2 {
		conjuncts = append(conjuncts, g.condition(columns))
	}
	return clause(" WHERE ", conjuncts)
}

func (g *generator) block(final bool) table {
	from := g.from()
	if len(from.aliases) == 1 && !strings.Contains(from.columns[0].sql, ".c") && g.oneIn(4) {
		for i := range from.columns[1:] {
			from.columns[i].sql = from.columns[i].sql[len("p."):]
		}
	}
	tail := " FROM " + from.sql + g.where(from.columns)
	var outputs []value
	if g.oneIn(2) {
		for range 1 + g.IntN(3) {
			outputs = append(outputs, g.expr(from.columns))
		}
	} else {
		var grouping string
		outputs, grouping = g.groups(from.columns, final)
		tail, from.rows = tail+grouping, tableRows
	}
	q := table{sql: "SELECT ", rows: from.rows}
	distinct := g.oneIn(6) && len(ofKind(outputs, result)) == 0
	if distinct {
		q.sql += "DISTINCT "
	}
	for i, v := range outputs {
		if distinct {
			v = grouped(v)
		}
		q.columns = append(q.columns, value{fmt.Sprint("c", i), v.kind})
		outputs[i].sql += " AS " + q.columns[i].sql
	}
	q.sql += list(outputs, sqlOf) + tail
	return q
}

// groups returns the outputs of a grouped block, and its GROUP BY and HAVING.
func (g *generator) groups(columns []value, final bool) (outputs []value, text string) {
	var keys, named []value // named are what HAVING can use
	for range pick(g.dice, []int{0, 1, 1, 1, 2}) {
		key := grouped(g.column(columns))
		if g.oneIn(4) {
			key = grouped(g.expr(columns))
			alias := fmt.Sprint("c", len(outputs))
			outputs, key.sql = append(outputs, key), alias
			if g.oneIn(2) || strings.Contains(list(columns, sqlOf), alias) { // a column would win over the alias
				key.sql = fmt.Sprint(len(outputs))
			}
		} else if named = append(named, key); !g.oneIn(5) {
			outputs = append(outputs, key)
		}
		keys = append(keys, key)
	}
	if keys != nil {
		text = " GROUP BY " + list(keys, sqlOf)
	}
	a := g.aggregate(columns)
	outputs = append(outputs, a)
	named = append(named, value{"(" + a.sql + ")", a.kind}, value{"COUNT(*)", integer})
	if g.oneIn(4) {
		outputs = append(outputs, g.expr(named))
	}
	for final && g.oneIn(2) {
		outputs = append(outputs, g.finalAggregate(columns))
	}
	if g.oneIn(3) {
		text += " HAVING " + g.condition(named)
	}
	return outputs, text
}
