package views_test

import (
	"strings"
	"testing"
)

func TestBadCallsNameTheCause(t *testing.T) {
	s := newShop(t)
	s.Exec("CREATE TABLE unlogged (id INT PRIMARY KEY); CREATE FUNCTION counted() RETURNS INT READS SQL DATA RETURN 1")
	s.define("GROUP|s.item_id|item_id")
	expr := func(kind, text string) string { return call("add_expr", "mv", "'"+kind+"'", `"`+text+`"`, "'bad'") }
	for statement, message := range map[string]string{
		"CALL flexviews.refresh(999, 'BOTH', NULL)":                     "No view has the id 999",
		"CALL flexviews.enable(NULL)":                                   "No view has the id NULL",
		"SELECT flexviews.get_sql(999)":                                 "No view has the id 999",
		"SELECT flexviews.require_id('t', 'nope')":                      "t.nope",
		"CALL flexviews.create('t', 'mv', 'INCREMENTAL')":               "already exists: t.mv",
		"CALL flexviews.create('t', 'x', 'FAST')":                       "Unknown view type FAST",
		"CALL flexviews.create('t', REPEAT('x', 65), 'COMPLETE')":       "longer than 64",
		call("refresh", "mv", "'BOTH', NULL"):                           "not enabled: t.mv",
		call("add_table", "mv", "'t', 'unlogged', 'u', 'USING (id)'"):   "no change log; call create_mvlog for t.unlogged",
		call("add_table", "mv", "'t', 'absent', 'u', 'USING (id)'"):     "does not exist: t.absent",
		call("add_table", "mv", "'t', 'item', 'S', 'USING (id)'"):       "alias S is already used",
		call("add_table", "mv", "'t', 'item', 'i', 'i.id = s.id'"):      "ON ...",
		call("add_table", "mv", "'t', 'item', 'i', 'RIGHT ON 1'"):       "ON ...",
		call("add_table", "mv", "'t', 'item', 'i', 'ON i.id = RAND()'"): "RAND() cannot",
		call("add_expr", "mv", "'SUM', 's.qty', 'ITEM_ID'"):             "alias ITEM_ID is already used",
		call("add_expr", "mv", "'SUM', REPEAT('1+', 40000), 'x'"):       "Longer than 65535",
		call("remove_expr", "mv", "'nope'"):                             "alias nope",
		call("set_definition", "mv", "'SELECT 1'"):                      "is INCREMENTAL",
		call("set_option", "mv", "'colour', 'red'"):                     "Unknown option colour",
		call("set_option", "mv", "'target_lag', '-1'"):                  "target_lag takes a number",
		expr("MEDIAN", "s.qty"):                                         "Unknown expression type MEDIAN",
		expr("PERCENTILE_101", "s.qty"):                                 "Unknown expression type",
		expr("WHERE", "s.qty < now ()"):                                 "NOW () cannot",
		expr("WHERE", "s.qty < CURRENT_DATE"):                           "CURRENT_DATE cannot",
		expr("WHERE", "s.qty < UNIX_TIMESTAMP()"):                       "UNIX_TIMESTAMP() cannot",
		expr("WHERE", "s.id IN (select id FROM t.item)"):                "A subquery cannot",
		expr("SUM", "`rand`()"):                                         "without backquotes",
		expr("COLUMN", "DISTINCT s.qty"):                                "make each column a GROUP",
		expr("SUM", "@x"):                                               "A variable cannot",
		expr("SUM", "t.counted()"):                                      "t.counted is not a DETERMINISTIC",
		expr("GROUP", "ROW_NUMBER() OVER ()"):                           "A window function cannot",
		expr("WHERE", "1) OR (1"):                                       "Unbalanced parentheses",
		expr("WHERE", "s.qty = 'x"):                                     "Unclosed quote",
		expr("SUM", "s.qty, s.id"):                                      "not a list",
	} {
		s.Fails(message, statement)
	}
	s.Want("1 1 1", "SELECT COUNT(*), (SELECT COUNT(*) FROM flexviews.mview_table), (SELECT COUNT(*) FROM flexviews.mview_expr) FROM flexviews.mview")

	s.Exec(call("enable", "mv"))
	s.Fails("Unknown refresh mode FAST", call("refresh", "mv", "'FAST', NULL"))
	s.Fails("There is no uow_id 99999", call("refresh", "mv", "'BOTH', 99999"))
	s.Fails("schema does not exist: nope", call("rename", "mv", "'nope', 'mv'"))
	s.Fails("already enabled", call("enable", "mv"))
	s.Fails("is enabled", call("add_expr", "mv", "'SUM', 's.qty', 'qty'"))
	s.Fails("is enabled", call("add_table", "mv", "'t', 'item', 'i', 'USING (id)'"))
	s.Fails("is enabled", call("remove_table", "mv", "'s'"))
}

func TestFailedEnableLeavesNothingAndCanBeMended(t *testing.T) {
	s := newShop(t)
	s.define("GROUP|s.item_id|item_id", "SUM|s.qty|qty")
	for expr, message := range map[string]string{
		"'MIN', 's.qyt'":           "s.qyt",
		"'COLUMN', 's.qty'":        "COLUMN bad cannot be mixed with aggregates",
		"'MIN', 'nope(qty)'":       "FUNCTION nope does not exist; a stored function needs its schema",
		"'KEY', 'nope'":            "Unknown column nope in the index bad",
		"'HAVING', 'nope > 1'":     "nope",
		"'EXPRESSION', 'SUM(qty)'": "EXPRESSION bad cannot hold an aggregate",
	} {
		s.Exec(call("add_expr", "mv", expr, "'bad'"))
		s.Exec("SET @MV_DEBUG = NULL, @v_sql = NULL")
		s.Fails(message, call("enable", "mv"))
		s.Want("1 1 0", "SELECT @MV_DEBUG LIKE 'SELECT %', @v_sql LIKE 'CREATE TABLE `t`.`mv`%', flexviews.is_enabled("+id("mv")+")")
		s.Want("item; sale", "SHOW TABLES")
		if left := s.ownTables(); left != "" {
			t.Errorf("%s left the tables %s", expr, left)
		}
		s.Exec(call("remove_expr", "mv", "'bad'"))
	}
	s.Exec(call("enable", "mv"))
	s.Equal("mv", byItem)
}

func TestTextAsPeopleTypeIt(t *testing.T) {
	s := newShop(t)
	s.define("group|s.item_id -- now() isn't called\r\n|the item", "Count|DISTINCT t.s.qty + 0.0|n", `WHERE|"select @ ? ;" <> '🙂' /* rand() */ # it's|w`)
	s.Exec(call("add_table", "mv", "'t', 'item', 'i', ?"), "\n  on(i.id=s.item_id)and s.qty BETWEEN 1 AND i.id * 100 and CASE WHEN i.id > 0 AND s.id < 0 THEN 0 ELSE 1 END -- ok")
	s.Exec(call("add_expr", "mv", "'PRIMARY', 'the item', NULL"))
	s.Exec(call("enable", "mv"))
	s.Exec("INSERT INTO sale VALUES (4, 2, 150), (5, 1, 150); UPDATE item SET id = 3 WHERE id = 1; UPDATE sale SET item_id = 3 WHERE id IN (1, 5)")
	s.refreshed("mv", "SELECT 2 AS `the item`, 2 AS n UNION SELECT 3, 2", "INCREMENTAL")
	s.Equal("mv", s.Text("SELECT flexviews.get_sql("+id("mv")+")"))
	s.Equal("mv", s.Text(call("get_sql", "mv")))
}

func TestConjunctsSplitOnlyWhereEachMustHold(t *testing.T) {
	s := newShop(t)
	for condition, want := range map[string]string{
		"a = 1 AND (b = 2 && (c = 3))":            "a = 1|b = 2|c = 3|",
		"a = 1 AND b = 2 OR c = 3":                "a = 1 AND b = 2 OR c = 3|",
		"a AND (b OR c) AND 'x AND y'":            "a|b OR c|'x AND y'|",
		"a BETWEEN 1 AND 2 AND b":                 "a BETWEEN 1 AND 2|b|",
		"a AND CASE WHEN b AND c THEN d END":      "a|CASE WHEN b AND c THEN d END|",
		"(a) AND (b) || c":                        "(a) AND (b) || c|",
		"t.and AND `or` AND band /* AND */ AND é": "t.and|`or`|band|é|",
		"a = 1.0OR b AND c":                       "a = 1.0OR b AND c|",
	} {
		s.Want(want, `SELECT REPLACE(flexviews._conjuncts(?), '\0', '|')`, condition)
	}
	long := "a IN (" + strings.Repeat("'it''s (', ", 3000) + "1) AND b"
	s.Want("b|", `SELECT RIGHT(REPLACE(flexviews._conjuncts(?), '\0', '|'), 2)`, long)
}

func TestStarKeepsItsColumnsUntilDisabled(t *testing.T) {
	s := newShop(t)
	s.define("COLUMN|*|all")
	s.Exec(call("enable", "mv"))
	s.Exec("ALTER TABLE sale ADD note INT; INSERT INTO sale VALUES (4, 2, 1, 7)")
	s.refreshed("mv", "SELECT id, item_id, qty FROM sale", "INCREMENTAL")
	s.Exec(call("disable", "mv") + ";" + call("enable", "mv"))
	s.Equal("mv", "SELECT * FROM sale")
}

func TestTablesCanBeRemovedAndAddedAgain(t *testing.T) {
	s := newShop(t)
	s.define("COLUMN|s.qty|qty", "COLUMN|i.kind|kind")
	s.Exec(call("add_table", "mv", "'t', 'item', 'x', 'ON TRUE'"))
	s.Exec(call("add_table", "mv", "'t', 'item', 'i', 'ON i.id = s.item_id'"))
	s.Exec(call("remove_table", "mv", "'x'") + ";" + call("remove_table", "mv", "'unknown'") + ";" + call("remove_table", "mv", "'s'"))
	s.Fails("first table needs NULL", call("enable", "mv"))
	s.Exec(call("add_table", "mv", "'t', 'sale', 's', NULL") + ";" + call("enable", "mv"))
	s.Exec("DELETE FROM item WHERE id = 2")
	s.refreshed("mv", "SELECT s.qty, i.kind FROM sale s JOIN item i ON i.id = s.item_id", "INCREMENTAL")
}

func TestColumnsHaveTheServersTypes(t *testing.T) {
	s := newShop(t)
	const query = "SELECT i.kind, COUNT(*) AS n, SUM(s.qty * 1.5) AS total, AVG(s.qty) AS mean, MIN(i.kind) AS least, STDDEV_POP(s.qty) AS spread" +
		" FROM sale s JOIN item i ON i.id = s.item_id GROUP BY i.kind"
	s.create("mv", query)
	s.Exec("CREATE TABLE plain AS " + query)
	const types = "SELECT column_name, column_type, collation_name FROM information_schema.columns" +
		" WHERE table_schema = 't' AND table_name = ? AND extra NOT LIKE '%INVISIBLE%' ORDER BY ordinal_position"
	s.Want(s.Text(types, "plain"), types, "mv")
}
