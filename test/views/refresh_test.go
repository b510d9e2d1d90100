package views_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

// history commits a series of changes, and keeps the query's answer after each in the tables at0, at1 and so on.
func (s shop) history(query string, changes ...string) (uows []int64) {
	for i, change := range changes {
		s.Exec(change)
		s.Exec(fmt.Sprintf("CREATE TABLE at%d AS %s", i, query))
		uows = append(uows, s.uow())
	}
	return uows
}

func TestComputeAndApplyApartAndToAChosenTransaction(t *testing.T) {
	for name, query := range map[string]string{"groups": byKind, "rows": "SELECT i.kind, s.qty FROM item i LEFT JOIN sale s ON i.id = s.item_id"} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.create("mv", query)
			at := s.history(query, "DO 0", "INSERT INTO sale VALUES (4, 2, 50)", "UPDATE item SET kind = 'tea'",
				"DELETE FROM sale WHERE item_id = 2", "UPDATE item SET kind = 'oat' WHERE id = 1", "DELETE FROM sale")
			for _, step := range []struct {
				mode                    string
				to, refreshed, computed int
			}{{"COMPUTE", 1, 0, 1}, {"COMPUTE", 3, 0, 3}, {"APPLY", 1, 1, 3}, {"BOTH", 2, 2, 3}, {"APPLY", 5, 3, 3}, {"COMPUTE", 4, 3, 4}, {"BOTH", 5, 5, 5}} {
				s.Exec(call("refresh", "mv", "?, ?"), step.mode, at[step.to])
				s.Equal("mv", fmt.Sprintf("SELECT * FROM at%d", step.refreshed))
				s.Want(fmt.Sprint(at[step.refreshed], at[step.computed]), status("refreshed_to_uow_id, computed_to_uow_id", "mv"))
				s.Exec(call("verify", "mv"))
			}
			s.Want("INCREMENTAL", status("last_method", "mv"))
			s.Fails("only moves forward", call("refresh", "mv", "'BOTH', ?"), at[1])
		})
	}
}

func TestAStackIsAppliedToTheEndOfAComputedBatch(t *testing.T) {
	s := newShop(t)
	const query = "SELECT MAX(qty) AS most FROM (" + byItem + ") d"
	s.create("mv", query)
	at := s.history(query, "INSERT INTO sale VALUES (4, 2, 50)", "INSERT INTO sale VALUES (5, 2, 50)", "DELETE FROM sale")
	s.Exec(call("refresh", "mv", "'COMPUTE', ?")+";"+call("refresh", "mv", "'COMPUTE', NULL"), at[0])
	s.Exec(call("refresh", "mv", "'APPLY', ?"), at[0])
	s.Equal("mv", "SELECT * FROM at0")
	s.Fails("A view that it reads is not at", call("refresh", "mv", "'APPLY', ?"), at[1])
	s.Exec(call("refresh", "mv", "'APPLY', NULL"))
	s.Equal("mv", "SELECT * FROM at2")
}

func TestRefreshAllReachesOneTransactionPastAFailingView(t *testing.T) {
	s := newShop(t)
	s.create("broken", "SELECT kind FROM item")
	s.create("a", byItem)
	s.create("b", "SELECT SUM(qty) AS qty FROM a")
	at := s.history(byItem, "INSERT INTO sale VALUES (4, 2, 50)", "INSERT INTO sale VALUES (5, 2, 50)")
	s.Exec("CALL flexviews.refresh_all('BOTH', ?)", at[0])
	s.Want(fmt.Sprint(at[0]), "SELECT DISTINCT refreshed_to_uow_id FROM flexviews.mview_status")
	s.Want("85", "SELECT * FROM b")

	s.Exec("ALTER TABLE item DROP kind")
	s.Fails("t.broken: Unknown column", "CALL flexviews.refresh_all(NULL, NULL)")
	s.Want("135", "SELECT * FROM b")
	s.Want("jam; tea", "SELECT * FROM broken ORDER BY 1")
	s.Exec("ALTER TABLE item ADD kind INT; CALL flexviews.refresh_all('AUTO', NULL)")
	s.Equal("broken", "SELECT kind FROM item")
}

func TestAcrossAGap(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	at := s.history(byKind, "DO 0", "INSERT INTO sale VALUES (4, 2, 50)", "TRUNCATE sale", "INSERT INTO sale VALUES (1, 1, 1)", "DELETE FROM sale")
	s.Fails("A gap after uow", call("refresh", "mv", "'BOTH', ?"), at[1])
	s.Exec(call("refresh", "mv", "'COMPUTE', NULL"))
	s.Equal("mv", "SELECT * FROM at0")
	s.Want("NEEDS REBUILD 1", status("state, last_reason LIKE '%sale%'", "mv"))
	s.Exec(call("refresh", "mv", "'BOTH', ?"), at[3])
	s.Equal("mv", "SELECT * FROM at3")
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestARedefinedFunctionRebuildsTheViewsThatCallIt(t *testing.T) {
	s := newShop(t)
	const query = "SELECT SUM(t.`Gross`(qty)) AS qty FROM sale"
	s.Exec("CREATE FUNCTION Gross(x INT) RETURNS INT DETERMINISTIC RETURN 2 * x")
	s.create("mv", query)
	s.Exec("CREATE FUNCTION other(x INT) RETURNS INT DETERMINISTIC RETURN x; INSERT INTO sale VALUES (4, 1, 1)")
	s.refreshed("mv", query, "INCREMENTAL")
	s.Exec("DROP FUNCTION Gross; CREATE FUNCTION Gross(x INT) RETURNS INT DETERMINISTIC RETURN 3 * x")
	s.refreshed("mv", query, "REBUILD")
	s.Want("the function t.Gross was defined anew", status("last_reason", "mv"))
	s.refreshed("mv", query, "INCREMENTAL")
}

func TestARefreshToWhereTheViewStandsWhileItsLogIsAhead(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	at := s.history(byItem, "DO 0", "INSERT INTO sale VALUES (4, 2, 50)")
	s.Exec(call("refresh", "mv", "'BOTH', ?"), at[0])
	s.Equal("mv", "SELECT * FROM at0")
	s.refreshed("mv", byItem, "INCREMENTAL")
}

func TestKeysComeAndGoWithoutARebuild(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.Exec("ALTER TABLE item DROP PRIMARY KEY; INSERT INTO item VALUES (1, 'oat'), (1, 'oat'); INSERT INTO sale VALUES (4, 1, 1)")
	s.refreshed("mv", byKind, "INCREMENTAL")
	s.Want("1", status("advice LIKE '%t.item%'", "mv"))
	s.Exec("INSERT INTO sale VALUES (5, 1, 2); DELETE FROM item WHERE kind = 'oat'; ALTER TABLE item ADD PRIMARY KEY (id)")
	s.refreshed("mv", byKind, "INCREMENTAL")
	s.Exec("UPDATE item SET kind = 'nut'; DELETE FROM sale WHERE id = 1")
	s.refreshed("mv", byKind, "INCREMENTAL")
	s.Want("NULL", status("advice", "mv"))
}

func TestAViewOnACompleteViewIsRebuiltWithIt(t *testing.T) {
	s := newShop(t)
	s.createComplete("whole", byItem)
	s.create("mv", "SELECT SUM(qty) AS qty FROM whole")
	s.Exec("INSERT INTO sale VALUES (4, 2, 50)")
	s.refreshed("mv", "SELECT SUM(qty) AS qty FROM sale", "REBUILD")
	s.Want("NULL", status("refreshed_to_uow_id", "mv"))
}

func TestTheCallersSessionIsAsItWas(t *testing.T) {
	s := newShop(t)
	s.Exec("CREATE TABLE punch (id INT PRIMARY KEY, at TIMESTAMP, n INT); CALL flexviews.create_mvlog('t', 'punch')")
	s.Exec("SET time_zone = '+05:00', div_precision_increment = 2; CALL flexviews.create('t', 'mv', 'INCREMENTAL')")
	s.Exec("CALL flexviews.add_table(LAST_INSERT_ID(), 't', 'punch', 'p', NULL); CALL flexviews.add_expr(LAST_INSERT_ID(), 'GROUP', 'HOUR(at)', 'h')")
	s.Exec("CALL flexviews.add_expr(LAST_INSERT_ID(), 'MAX', 'n / 3', 'third'); CALL flexviews.enable(LAST_INSERT_ID())")

	s.Exec("SET time_zone = '+00:00', div_precision_increment = 7, sql_safe_updates = 1, autocommit = 0, group_concat_max_len = 10," +
		" sql_mode = 'ANSI,TRADITIONAL', sql_select_limit = 1, lock_wait_timeout = 77; SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE")
	const settings = "SELECT variable_name, variable_value FROM %s.session_variables" +
		" WHERE variable_name NOT REGEXP 'timestamp|gtid|in_transaction|warning_count|error_count|rand_seed|statement_id' ORDER BY 1 LIMIT 9999"
	snapshot := fmt.Sprintf(settings, "performance_schema")
	if testkit.MariaDB() {
		snapshot = fmt.Sprintf(settings, "information_schema")
	}
	before := s.Text(snapshot)
	s.Exec("INSERT INTO punch VALUES (1, '2020-01-01 01:00:00', 1)")
	for _, mode := range []string{"BOTH", "COMPLETE"} {
		s.Exec(call("refresh", "mv", "?, NULL"), mode)
		s.Want("6 0.33", "SELECT * FROM mv")
		s.Want(before, snapshot)
	}
	s.Fails("Unknown refresh mode", call("refresh", "mv", "'FAST', NULL"))
	s.Want(before, snapshot)
}

func TestVerifyFindsWritesThatTheBinlogMissed(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.Exec("UPDATE sale SET qty = 1;" + call("verify", "mv") + ";" + call("refresh", "mv", "NULL, NULL"))
	s.Exec("SET sql_log_bin = 0; UPDATE sale SET qty = 2 WHERE id = 3; SET sql_log_bin = 1")
	s.Fails("differs from its query by 1 missing and 1 extra rows: t.mv", call("verify", "mv"))
	s.Exec(call("refresh", "mv", "'COMPLETE', NULL") + ";" + call("verify", "mv"))
}

func TestExplainShowsStatementsAndMissingIndexes(t *testing.T) {
	s := newShop(t)
	s.Exec("ALTER TABLE sale DROP KEY item_id")
	s.create("mv", byKind)
	const advice = "missing index ALTER TABLE `t`.`sale` ADD KEY (`item_id`)"
	text := s.Text(call("explain", "mv"))
	for _, part := range []string{"compute the change of s INSERT INTO", "compute the change of i", "apply INSERT INTO `t`.`mv`", advice} {
		if !strings.Contains(text, part) {
			t.Errorf("explain lacks %q:\n%s", part, text)
		}
	}
	s.Exec(strings.TrimPrefix(advice, "missing index "))
	if text = s.Text(call("explain", "mv")); strings.Contains(text, "missing") {
		t.Errorf("explain still gives advice:\n%s", text)
	}
}

const digits = "(SELECT 0 d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)"

// manySales inserts up to 100,000 sales with ids from first on.
func manySales(first, rows int) string {
	return fmt.Sprintf("INSERT INTO sale SELECT n + %d, 1 + n %% 2, n %% 7 DIV 6 FROM (SELECT a.d + 10*b.d + 100*c.d + 1000*e.d + 10000*f.d AS n"+
		" FROM %[2]s a, %[2]s b, %[2]s c, %[2]s e, %[2]s f) x WHERE n < %[3]d", first, digits, rows)
}

func TestALargeChangeRebuildsOnlyWhereThatIsCheaper(t *testing.T) {
	s := newShop(t)
	s.create("mv", byKind)
	s.Exec(manySales(10, 9999))
	s.refreshed("mv", byKind, "INCREMENTAL")
	s.Exec(manySales(100000, 100000))
	s.refreshed("mv", byKind, "REBUILD")
	s.Want("a rebuild is cheaper than 100000 log rows", status("last_reason", "mv"))
	s.Exec("DELETE FROM sale LIMIT 12000")
	s.refreshed("mv", byKind, "INCREMENTAL")
}

func TestADeletionAfterALongRunOfInsertions(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.Exec("INSERT INTO sale VALUES (4, 3, 1);" + call("refresh", "mv", "NULL, NULL") + ";" + manySales(10, 51000) + "; DELETE FROM sale WHERE id = 4")
	s.Exec(call("refresh", "mv", "'COMPUTE', NULL") + ";" + call("refresh", "mv", "'APPLY', NULL"))
	s.Equal("mv", byItem)

	s.Exec(manySales(100000, 100000) + ";" + manySales(200000, 100000) + "; INSERT INTO sale VALUES (4, 3, 1);" + call("refresh", "mv", "'COMPLETE', NULL"))
	s.Exec(manySales(300000, 51000) + "; DELETE FROM sale WHERE id = 4")
	s.refreshed("mv", byItem, "INCREMENTAL")
}

func TestAnOuterJoinDoesNotReadEveryMatchOfABusyTable(t *testing.T) {
	s := newShop(t)
	s.Exec(manySales(10, 20000) + "; INSERT INTO item VALUES (3, 'oat'), (4, 'nut'); INSERT INTO sale VALUES (4, 4, 1); ANALYZE TABLE sale")
	const query = "SELECT i.kind, COUNT(*) AS n, SUM(s.qty) AS qty FROM item i LEFT JOIN sale s ON s.item_id = i.id GROUP BY i.kind"
	s.create("mv", query)
	at := s.history(query, "INSERT INTO sale VALUES (5, 1, 1), (6, 2, 1), (7, 3, 1); DELETE FROM sale WHERE id = 4",
		"INSERT INTO sale VALUES (8, 4, 1), (9, 3, 1); DELETE FROM sale WHERE id = 7")
	reads := func() (sum int) {
		for _, row := range s.Rows("SHOW SESSION STATUS WHERE variable_name IN ('Handler_read_next', 'Handler_read_rnd_next')") {
			n, err := strconv.Atoi(row[1])
			testkit.Must(t, err)
			sum += n
		}
		return sum
	}
	for i, uow := range at {
		before := reads()
		s.Exec(call("refresh", "mv", "'BOTH', ?"), uow)
		if read := reads() - before; read > 5000 {
			t.Errorf("a change of four rows read %d", read)
		}
		s.Equal("mv", fmt.Sprintf("SELECT * FROM at%d", i))
	}
}

func TestManyCopiesOfARow(t *testing.T) {
	s := newShop(t)
	s.Exec(manySales(10, 100000))
	const query = "SELECT qty FROM sale"
	s.create("mv", query)
	s.Exec("DELETE FROM sale WHERE id % 50 = 0; UPDATE sale SET qty = 1 WHERE id % 50 = 1")
	s.Exec(call("refresh", "mv", "'BOTH', NULL"))
	s.Want(s.Text("SELECT qty, COUNT(*) FROM sale GROUP BY qty ORDER BY qty"), "SELECT qty, COUNT(*) FROM mv GROUP BY qty ORDER BY qty")
	s.Want("INCREMENTAL", status("last_method", "mv"))
}

func TestPercentilesAreNearestRank(t *testing.T) {
	s := newShop(t)
	s.define("GROUP|s.item_id|item_id", "PERCENTILE_0|qty|p0", "PERCENTILE_50|qty|p50", "PERCENTILE_76|qty|p76", "PERCENTILE_100|qty|p100")
	s.Exec(call("enable", "mv"))
	s.Exec("INSERT INTO sale VALUES (4, 1, 20), (5, 1, 100), (6, 1, NULL); UPDATE sale SET qty = NULL WHERE id = 3")
	s.refreshed("mv", "SELECT 1 AS item_id, 10 AS p0, 20 AS p50, 100 AS p76, 100 AS p100 UNION SELECT 2, NULL, NULL, NULL, NULL", "INCREMENTAL")
	s.Equal("mv", s.Text(call("get_sql", "mv")))
	s.create("exact", "SELECT PERCENTILE_100(qty + 9007199254740001) + 0 AS top FROM sale")
	s.Want("9007199254740101", "SELECT * FROM exact")
}

func TestAGroupShowsASpellingThatItStillHas(t *testing.T) {
	s := newShop(t)
	s.Exec("UPDATE item SET kind = 'jose'")
	s.create("mv", "SELECT kind, COUNT(*) AS n FROM item GROUP BY kind")
	s.Exec("UPDATE item SET kind = 'JOSE' WHERE id = 1;" + call("refresh", "mv", "NULL, NULL") + "; UPDATE item SET kind = 'José' WHERE id = 2; DELETE FROM item WHERE id = 1")
	s.refreshed("mv", "SELECT 'José' AS kind, 1 AS n", "INCREMENTAL")
}

func TestARowThatCameAndWentCannotBlockARefresh(t *testing.T) {
	s := newShop(t)
	const query = "SELECT SUM(qty * 9000000000000) AS big FROM sale"
	s.create("mv", query)
	s.Exec("INSERT INTO sale VALUES (4, 1, 2000000000); DELETE FROM sale WHERE id > 2;" + call("refresh", "mv", "'BOTH', NULL"))
	s.Equal("mv", query)
}
