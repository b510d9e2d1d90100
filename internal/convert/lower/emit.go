package lower

import (
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/convert/lex"
	"flexviews/internal/convert/rel"
	"flexviews/internal/sqltext"
)

// emitter writes down a block that has the shape of a view.
type emitter struct {
	*lowering
	view    View
	block   *rel.Block
	aliases map[*rel.Table]string
	names   rel.Names // of the view's expressions
}

func (l *lowering) newEmitter(b *rel.Block, outputs []rel.Output) *emitter {
	if len(b.From) > MaxJoined {
		lex.Fail(b.Line, "the query joins or unites more tables and subqueries than the limit of %d", MaxJoined)
	}
	m := &emitter{lowering: l, block: b, aliases: map[*rel.Table]string{}, names: rel.Names{}}
	for _, o := range outputs {
		m.names.Fresh(o.Name)
	}
	taken := rel.Names{}
	for _, j := range b.From {
		m.aliases[j.Table] = taken.Fresh(j.Table.Alias)
	}
	views := rel.Map(b.From, func(j rel.Join) *rel.Block { return j.Table.View })
	if b.IsUnion() {
		views = l.branches(b)
	}
	for i, j := range b.From {
		source := Source{Schema: j.Table.Schema, Name: j.Table.Name, Alias: m.aliases[j.Table]}
		if i > 0 {
			source.Join = m.join(j)
		}
		if views[i] != nil {
			source.Helper = l.helper(views[i])
		}
		m.view.Sources = append(m.view.Sources, source)
	}
	for _, e := range b.Where {
		m.add("WHERE", m.text(e, nil), m.names.Fresh("where$"))
	}
	return m
}

func (m *emitter) add(kind, text, alias string) {
	m.view.Exprs = append(m.view.Exprs, Expr{Type: kind, Text: text, Alias: alias})
}

func (m *emitter) join(j rel.Join) string {
	prefix := string(j.Kind) + " "
	if j.Kind == rel.Inner {
		prefix = ""
	}
	unsettled := func(e *rel.Expr) bool { return e.Has(func(e *rel.Expr) bool { return len(e.Owners) > 1 }) }
	switch {
	case j.Kind == rel.UnionAll:
		return string(j.Kind)
	case j.Using != nil && slices.ContainsFunc(slices.Concat(j.On, m.block.Values()), unsettled):
		return prefix + "USING (" + rel.NameList(j.Using) + ")"
	case j.On == nil && j.Kind == rel.Inner:
		return "CROSS"
	}
	var native *rel.Table
	if j.Kind == rel.Semi || j.Kind == rel.Anti {
		native = j.Table
	}
	return prefix + "ON " + m.text(conjunction(j.On), native)
}

func conjunction(list []*rel.Expr) *rel.Expr {
	if len(list) == 0 {
		return always
	}
	all := rel.Make(rel.And, strings.Repeat("? AND ", len(list)-1)+"?", list...)
	for i, e := range list {
		if len(list) == 1 || e.Kind == rel.Equal {
			all.Args[i] = e
		}
	}
	return all
}

func (l *lowering) emitRows(b *rel.Block) *View {
	m := l.newEmitter(b, b.Outputs)
	for _, o := range b.Outputs {
		if o.IsStar() {
			m.add("COLUMN", m.star(o.Expr), m.names.Fresh("all$"))
		} else {
			m.add("COLUMN", m.text(o.Expr, nil), o.Name)
		}
	}
	if b.Outputs == nil {
		m.add("COLUMN", "1", "one$")
	}
	return &m.view
}

func (m *emitter) star(e *rel.Expr) string {
	if len(e.Owners) == 1 {
		return sqltext.Name(m.aliases[e.Owners[0]]) + ".*"
	}
	for _, j := range m.block.From { // only the server can say what * is after USING
		if !slices.Contains(e.Owners, j.Table) && j.Kind != rel.Semi && j.Kind != rel.Anti {
			needStarColumns(e.Line)
		}
	}
	return "*"
}

// emitGroups writes both parts of a split block as one view. A key or aggregate that is not itself a result is hidden.
func (l *lowering) emitGroups(groups, above *rel.Block) *View {
	if groups.Outputs == nil {
		groups.Outputs = []rel.Output{{Name: "count$all", Expr: rel.CountRows}}
	}
	m := l.newEmitter(groups, above.Outputs)
	aliases := map[string]string{} // by the column's name in groups
	for _, o := range above.Outputs {
		if e := o.Expr.Bare(); e.Kind == rel.Column && aliases[e.Name] == "" {
			aliases[e.Name] = o.Name
		}
	}
	hidden := slices.DeleteFunc(slices.Clone(groups.Outputs), func(o rel.Output) bool { return aliases[o.Name] != "" })
	for _, o := range hidden {
		aliases[o.Name] = m.names.Fresh(o.Name)
	}
	overAliases := func(e *rel.Expr) string {
		return render(e, func(column *rel.Expr) string { return sqltext.Name(aliases[column.Name]) })
	}
	for _, o := range above.Outputs {
		if e := o.Expr.Bare(); e.Kind == rel.Column {
			m.addGrouped(rel.Find(groups.Outputs, e.Name), o.Name)
		} else {
			m.add("EXPRESSION", overAliases(e), o.Name)
		}
	}
	for _, o := range hidden {
		m.addGrouped(o.Expr, aliases[o.Name])
		m.view.Exprs[len(m.view.Exprs)-1].Hidden = above.Outputs != nil
	}
	for _, e := range above.Where {
		m.add("HAVING", overAliases(e), m.names.Fresh("having$"))
	}
	return &m.view
}

func (m *emitter) addGrouped(e *rel.Expr, alias string) {
	if e.Kind == rel.Aggregate {
		m.add(e.Name, m.text(e, nil), alias)
	} else {
		m.add("GROUP", m.text(e, nil), alias)
	}
}

// text renders an expression over the view's tables. In a semi join's condition the server resolves names just as in the
// subquery, so those that may be the native table's or an outer one's stay as typed.
func (m *emitter) text(e *rel.Expr, native *rel.Table) string {
	return render(e, func(column *rel.Expr) string {
		t := column.Owners[0]
		alias, ok := m.aliases[t]
		switch {
		case !ok:
			panic(fmt.Sprintf("column %s has lost its table %s", column.Name, t.Alias))
		case column.Qualifier == alias:
		case column.Qualifier != "":
			return sqltext.Name(alias, column.Name)
		case len(column.Owners) == 1 && len(m.block.From) > 1 && (!column.MaybeOuter || t != native):
			return sqltext.Name(alias, column.Name)
		}
		return column.Text[0]
	})
}
