package views_test

import (
	"testing"

	"flexviews/internal/testkit"
)

func TestNoRoutineTouchesATableOfTheUsers(t *testing.T) {
	s := newShop(t)
	s.Exec("CREATE TABLE mv (mine INT PRIMARY KEY); INSERT INTO mv VALUES (7)")
	s.define("COLUMN|s.qty|qty")
	s.Fails("not the view's already exists: t.mv", call("enable", "mv"))
	s.Exec(call("disable", "mv") + ";" + call("rename", "mv", "'t', 'other'") + ";" + call("enable", "other"))
	s.Fails("'mv' already exists", call("rename", "other", "'t', 'mv'"))
	s.refreshed("other", "SELECT qty FROM sale", "INCREMENTAL")

	s.Exec("DROP TABLE other; CREATE TABLE other (qty INT); INSERT INTO other VALUES (8); INSERT INTO sale VALUES (4, 1, 8)")
	s.Fails("not the view's", call("refresh", "other", "'BOTH', NULL"))
	s.Fails("not the view's", call("refresh", "other", "'COMPLETE', NULL"))
	s.Exec(call("drop", "other"))
	s.Want("7 8", "SELECT * FROM mv, other")
}

func TestALostTableIsMadeAgain(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.Exec("DROP TABLE mv; INSERT INTO sale VALUES (4, 1, 8)")
	s.refreshed("mv", byKind, "REBUILD")
}

func TestAViewThatLacksARowToRemoveIsRebuilt(t *testing.T) {
	s := newShop(t)
	for view, query := range map[string]string{"sums": byItem, "plain": saleRows} {
		s.create(view, query)
		s.Exec("TRUNCATE " + view + "; DELETE FROM sale LIMIT 1")
		s.refreshed(view, query, "REBUILD")
		s.Want("its table lacked a row that was to go", status("last_reason", view))
	}
}

func TestRenameCopyAndDrop(t *testing.T) {
	s := newShop(t)
	const query = "SELECT qty, COUNT(*) AS n FROM (" + byItem + ") d GROUP BY qty"
	s.create("mv", query)
	s.create("reader", "SELECT SUM(n) AS n FROM mv")
	s.Exec(call("copy", "mv", "'t', 'twin'"))
	s.Want("1 0", "SELECT LAST_INSERT_ID() = "+id("twin")+", flexviews.is_enabled(LAST_INSERT_ID())")
	s.Exec(call("enable", "twin"))

	s.Exec("CREATE DATABASE elsewhere;" + call("rename", "mv", "'elsewhere', 'moved'") + "; INSERT INTO sale VALUES (4, 3, 5)")
	s.refreshed("reader", "SELECT 3 AS n", "INCREMENTAL")
	s.Equal("elsewhere.moved", query)
	s.Fails("elsewhere.moved is read by t.reader", "CALL flexviews.drop_if_exists('elsewhere', 'moved')")
	s.Fails("is read by t.reader", "CALL flexviews.disable(flexviews.get_id('elsewhere', 'moved'))")
	s.Exec(call("drop", "reader") + "; CALL flexviews.drop_if_exists('elsewhere', 'moved'); CALL flexviews.drop_if_exists('elsewhere', 'moved')")
	s.refreshed("twin", query, "INCREMENTAL")

	s.Exec("CALL flexviews.drop_all(); DROP DATABASE elsewhere")
	s.Want("item; sale", "SHOW TABLES")
	s.Want("0 0 0", "SELECT COUNT(*), (SELECT COUNT(*) FROM flexviews.plan), (SELECT COUNT(*) FROM flexviews.mview_expr) FROM flexviews.mview")
	if left := s.ownTables(); left != "" {
		t.Errorf("dropping every view left %s", left)
	}
}

func TestIndexesOnAnEnabledView(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.Exec(call("add_expr", "mv", "'KEY', 'qty DESC', 'by_qty'") + ";" + call("add_expr", "mv", "'PRIMARY', 'item_id', 'pk'"))
	s.Exec(call("add_expr", "mv", "'UNIQUE', 'qty', 'one_each'"))
	s.Want("by_qty qty; one_each qty; PRIMARY item_id", "SELECT index_name, column_name FROM information_schema.statistics"+
		" WHERE table_schema = 't' AND table_name = 'mv' AND index_name NOT LIKE 'fv$%' ORDER BY LOWER(index_name)")

	// Two groups trade their unique values; then two collide, which must fail and leave the view as it was.
	s.Exec("UPDATE sale SET item_id = 3 - item_id")
	s.refreshed("mv", byItem, "INCREMENTAL")
	s.Exec("INSERT INTO sale VALUES (4, 3, 5)")
	s.Fails("Duplicate entry", call("refresh", "mv", "'BOTH', NULL"))
	s.Want("1 5; 2 30", "SELECT * FROM mv ORDER BY item_id")
	s.Exec("UPDATE sale SET item_id = NULL, qty = 6 WHERE id = 4")
	s.Fails("item_id", call("refresh", "mv", "'BOTH', NULL"))
	s.Want("FAILING", status("state", "mv"))
	s.Exec("DELETE FROM sale WHERE id = 4")
	s.refreshed("mv", byItem, "INCREMENTAL")
	s.Want("ENABLED NULL", status("state, last_error", "mv"))
}

func TestAGroupEmptiesUnderAPrimaryKeyOnItsSum(t *testing.T) {
	s := newShop(t)
	s.define("GROUP|s.item_id|item_id", "SUM|s.qty|qty", "PRIMARY|qty, item_id|pk")
	s.Exec(call("enable", "mv") + "; DELETE FROM sale WHERE id > 1")
	s.refreshed("mv", byItem, "INCREMENTAL")
}

func TestAnIndexThatFailsIsNotKept(t *testing.T) {
	s := newShop(t)
	s.create("mv", saleRows)
	s.Fails("Duplicate entry", call("add_expr", "mv", "'UNIQUE', 'item_id', 'u'"))
	s.Fails("Duplicate entry", call("add_expr", "mv", "'PRIMARY', 'item_id', 'p'"))
	s.Exec(call("refresh", "mv", "'COMPLETE', NULL"))
	s.Equal("mv", saleRows)
}

func TestReplaceKeepsTheIdAndTheOldRowsOnFailure(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.create("reader", "SELECT SUM(qty) AS qty FROM mv")
	before := s.Text("SELECT " + id("mv"))

	draft := func(table, column string) {
		s.Exec("CALL flexviews.draft('t', 'mv', 'INCREMENTAL'); SET @d = LAST_INSERT_ID()")
		s.Exec("CALL flexviews.add_table(@d, 't', ?, 's', NULL); CALL flexviews.add_expr(@d, 'COLUMN', ?, 'qty')", table, column)
	}
	draft("sale", "nope")
	s.Fails("nope", "CALL flexviews.publish(@d, 'REPLACE')")
	draft("reader", "qty")
	s.Fails("A cycle", "CALL flexviews.publish(@d, 'REPLACE')")
	draft("sale", "qty")
	s.Fails("already exists", "CALL flexviews.publish(@d, 'FAIL')")
	draft("sale", "qty")
	s.Exec("CALL flexviews.publish(@d, 'KEEP'); INSERT INTO sale VALUES (4, 1, 1)")
	s.refreshed("mv", byItem, "INCREMENTAL")

	draft("sale", "qty * 2")
	s.Exec("CALL flexviews.publish(@d, 'REPLACE'); INSERT INTO sale VALUES (5, 1, 1)")
	s.Want(before, "SELECT "+id("mv"))
	s.refreshed("reader", "SELECT SUM(qty) * 2 AS qty FROM sale", "REBUILD")
	s.Want("2", "SELECT COUNT(*) FROM flexviews.mview")
}

func TestCompleteViewsTakeAnySelect(t *testing.T) {
	s := newShop(t)
	s.kit.CDC.Kill()
	s.Exec("CREATE TABLE mview (id INT PRIMARY KEY); INSERT INTO mview VALUES (1); CREATE FUNCTION twice(x INT) RETURNS INT DETERMINISTIC RETURN 2 * x")
	for _, query := range []string{
		"select count(*) as n, extract(year from '2020-01-01') y, 'from sale' s from sale, mview join `item` use index (primary) on item.id = mview.id",
		"WITH sale AS (SELECT * FROM sale WHERE qty > 5), b AS (SELECT * FROM sale) SELECT twice(qty) AS q, RANK() OVER (ORDER BY qty) AS r FROM b",
		"WITH RECURSIVE item (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM item WHERE n < 3) SELECT n, (SELECT MAX(qty) FROM sale) AS m FROM item",
		"(SELECT id FROM (sale) ORDER BY id, qty LIMIT 2) UNION SELECT i.id + 10 FROM (item i, t.sale s) LEFT JOIN (SELECT id FROM mview) m ON m.id = i.id",
		"SELECT item_id, SUM(qty) / 0 AS nothing, GROUP_CONCAT(REPEAT('x', 300)) AS x FROM sale GROUP BY item_id WITH ROLLUP",
	} {
		s.createComplete("mv", query+"; -- done\r\n")
		s.Exec("UPDATE sale SET qty = qty + 1; SET SESSION group_concat_max_len = 100000")
		s.refreshed("mv", query, "REBUILD")
		s.Want("NULL", status("refreshed_to_uow_id", "mv"))
		s.Exec(call("verify", "mv") + ";" + call("drop", "mv"))
	}
}

func TestReadersNeverMissATableDuringRebuilds(t *testing.T) {
	s := newShop(t)
	s.createComplete("whole", saleRows)
	s.create("mv", saleRows)
	s.Fails("COMPLETE view cannot be refreshed to a uow_id", call("refresh", "whole", "'BOTH', 0"))
	var rebuilds string
	for range 8 {
		rebuilds += "CALL flexviews.refresh_all('COMPLETE', NULL);"
	}
	_, done := s.other().inBackground(rebuilds)
	for len(done) == 0 {
		s.Want("3 3", "SELECT COUNT(*), (SELECT COUNT(*) FROM whole) FROM mv")
	}
	testkit.Must(t, <-done)
}
