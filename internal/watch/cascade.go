package watch

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/layout"
)

// child is a watched table with a foreign key that acts when its parent changes. Before MySQL 9.6, the binlog has only
// the parent's rows.
type child struct {
	*Table
	key *ddl.ForeignKey
}

// link watches every table from which a foreign key's action can reach a logged one, and no others.
func (ts *Tables) link(ctx context.Context) error {
	if !ts.relink {
		return nil
	}
	for _, t := range ts.byName {
		t.children = nil
	}
	reached := slices.Collect(maps.Values(ts.byLog))
	needed := map[*Table]bool{}
	for _, t := range reached {
		needed[t] = true
	}
	for i := 0; i < len(reached); i++ {
		t := reached[i]
		for k := 0; t.Layout != nil && k < len(t.Layout.ForeignKeys); k++ {
			key := &t.Layout.ForeignKeys[k]
			if !key.Acts() {
				continue
			}
			parent := ts.byName[key.Parent]
			if parent == nil {
				parent = &Table{Name: key.Parent}
				ts.byName[key.Parent] = parent
				if err := ts.adopt(ctx, parent); err != nil {
					return err
				}
			}
			if parent.children = append(parent.children, child{t, key}); !needed[parent] {
				needed[parent], reached = true, append(reached, parent)
			}
		}
	}
	for name, t := range ts.byName {
		if !needed[t] {
			delete(ts.byName, name)
			ts.touch(t)
		}
	}
	ts.relink = false
	return nil
}

// cascade puts a gap in each log that a parent's deleted or updated rows may have reached.
func (ts *Tables) cascade(parent *Table, event binlog.Event) {
	seen := map[step]bool{}
	for _, c := range parent.children {
		if event.Kind == binlog.Delete {
			ts.act(parent, step{c, c.key.OnDelete, true}, seen)
		} else if c.key.OnUpdate != ddl.Restrict && parent.updates(c.key.ParentColumns, event) {
			ts.act(parent, step{c, c.key.OnUpdate, false}, seen)
		}
		if parent.Layout != nil && parent.Layout.Versioned && event.Kind != binlog.Delete { // its deletions are logged as updates
			ts.act(parent, step{c, c.key.OnDelete, true}, seen)
		}
	}
}

// step is one foreign key's action, set off by a deletion or an update.
type step struct {
	child
	action   ddl.Action
	deletion bool
}

func (ts *Tables) act(origin *Table, s step, seen map[step]bool) {
	if s.action == ddl.Restrict || seen[s] {
		return
	}
	seen[s] = true
	if s.gapAt != ts.Writer.UOW+1 {
		ts.gap(s.Table, fmt.Sprintf("a foreign key may have cascaded from %s to %s", origin.Name, s.Name))
	}
	for _, next := range s.children {
		if s.deletion && s.action == ddl.Cascade {
			ts.act(origin, step{next, next.key.OnDelete, true}, seen)
		} else if len(next.key.ParentColumns) == 0 || layout.Overlap(next.key.ParentColumns, s.key.Columns) {
			ts.act(origin, step{next, next.key.OnUpdate, false}, seen)
		}
	}
}

// updates reports whether an update event may change any of the columns.
func (t *Table) updates(columns []string, event binlog.Event) bool {
	if t.bound == nil || len(columns) == 0 {
		return true
	}
	at, old := make([]int, len(columns)), make([][]byte, len(columns))
	for i, name := range columns {
		if at[i] = t.Layout.Index(name); at[i] < 0 {
			return true
		}
	}
	images := t.format.Images(event.Kind, event.Data)
	known := make([]bool, len(columns))
	for images.Next() {
		for i, column := range at {
			value := images.Fields[column]
			if images.Sign < 0 {
				old[i], known[i] = value, images.Has(column)
			} else if images.Has(column) && (!known[i] || !bytes.Equal(old[i], value) || (old[i] == nil) != (value == nil)) {
				return true
			}
		}
	}
	return images.Err != nil
}

// gapDescendants puts a gap in each log that any change of a table could reach. why follows that table's name.
func (ts *Tables) gapDescendants(ancestor *Table, why string) {
	reached := []*Table{ancestor}
	for i := 0; i < len(reached); i++ {
		for _, c := range reached[i].children {
			if !slices.Contains(reached, c.Table) {
				reached = append(reached, c.Table)
				ts.gap(c.Table, fmt.Sprintf("a foreign key may have cascaded to %s from %s, %s", c.Name, ancestor.Name, why))
			}
		}
	}
}
