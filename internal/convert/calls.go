package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"flexviews/internal/convert/bind"
	"flexviews/internal/convert/lower"
	"flexviews/internal/convert/rel"
	"flexviews/internal/sqltext"
	schemaname "flexviews/schema-name-rewrite"
)

const viewID = "@mv"

func quote(texts ...string) []string { return rel.Map(texts, sqltext.String) }

func (c *converter) routine(routine string, args ...string) string {
	schema := c.Schema.Quoted()
	if c.Schema == schemaname.Default {
		schema = string(c.Schema)
	}
	return schema + "." + routine + "(" + strings.Join(args, ", ") + ")"
}

func (c *converter) call(routine string, args ...string) {
	fmt.Fprintf(&c.out, "CALL %s;\n", c.routine(routine, args...))
}

// register calls a routine that makes a view, and keeps its id.
func (c *converter) register(id, routine string, args ...string) {
	c.call(routine, args...)
	fmt.Fprintf(&c.out, "SET %s = LAST_INSERT_ID();\n", id)
}

func (c *converter) comment(text string) {
	fmt.Fprintf(&c.out, "-- %s\n", strings.Join(strings.Fields(text), " "))
}

func (c *converter) create(d definition) {
	c.out.WriteString("\n")
	c.comment(d.view.schema + "." + d.view.table)
	database := cmp.Or(c.Database, d.view.schema)
	var layout rel.Layout
	if d.refresh == "COMPLETE" {
		c.register(viewID, "draft", quote(d.view.schema, d.view.table, d.refresh)...)
		c.call("set_definition", viewID, sqltext.String(completeQuery(c.script, d, database)))
	} else {
		layout = c.incremental(d, database)
	}
	for _, o := range d.options {
		c.call("set_option", viewID, sqltext.String(o.name), o.value)
	}
	c.call("publish", viewID, sqltext.String(d.ifExists))
	if c.layouts[d.view] = layout; d.ifExists == "KEEP" { // an older view of that name may have other columns
		c.layouts[d.view] = rel.Layout{}
	}
}

// incremental defines a draft and its helpers, and returns its columns if they are known.
func (c *converter) incremental(d definition, database string) rel.Layout {
	query := bind.Bind(bind.Request{Script: c.script, Tokens: d.query, Columns: d.columns, Database: database, Describe: c.layout})
	plan := lower.Lower(query.Block, query.AnyTable)
	if query.Ordered {
		c.comment("A table keeps no order: put the ORDER BY in the queries that read the view.")
	}
	for _, note := range plan.Notes {
		c.comment(note)
	}
	for _, a := range query.Absent {
		c.comment(fmt.Sprintf("GROUP BY %s means the alias. If %s has such a column, this fails as ambiguous: rename the alias.", a.Column, a.Table))
		fmt.Fprintf(&c.out, "DO (SELECT %s FROM %s AS `table`, (SELECT 1 AS %[1]s) AS alias LIMIT 0);\n", sqltext.Name(a.Column), sqltext.Name(a.Schema, a.Table))
	}
	c.createLogs(plan)
	c.register(viewID, "draft", quote(d.view.schema, d.view.table, d.refresh)...)
	ids := map[*lower.View]string{plan.View: viewID}
	for i, helper := range plan.Helpers {
		ids[helper] = fmt.Sprintf("%s_helper%d", viewID, i+1)
		c.register(ids[helper], "create_helper", viewID)
		c.define(helper, ids)
	}
	c.define(plan.View, ids)
	if slices.ContainsFunc(query.Block.Outputs, rel.Output.IsStar) {
		return rel.Layout{}
	}
	return rel.Layout{Fields: rel.Map(query.Block.Outputs, func(o rel.Output) rel.Field { return rel.Field{Name: o.Name, Collated: true} })}
}

func (c *converter) createLogs(plan lower.Plan) {
	logged := map[name]bool{}
	for _, view := range append(slices.Clone(plan.Helpers), plan.View) {
		for _, source := range view.Sources {
			if table := (name{source.Schema, source.Name}); source.Helper == nil && !logged[table] {
				logged[table] = true
				c.call("create_mvlog", quote(table.schema, table.table)...)
			}
		}
	}
}

func (c *converter) define(view *lower.View, ids map[*lower.View]string) {
	id := ids[view]
	for _, source := range view.Sources {
		alias, join := sqltext.String(source.Alias), "NULL"
		if source.Join != "" {
			join = sqltext.String(source.Join)
		}
		if source.Helper != nil {
			c.call("add_view", id, ids[source.Helper], alias, join)
		} else {
			c.call("add_table", id, sqltext.String(source.Schema), sqltext.String(source.Name), alias, join)
		}
	}
	for _, e := range view.Exprs {
		c.call("add_expr", append([]string{id}, quote(e.Type, e.Text, e.Alias)...)...)
		if e.Hidden {
			c.call("hide_expr", id, sqltext.String(e.Alias))
		}
	}
}
