package views_test

import (
	"testing"

	"flexviews/internal/testkit"
)

const target = "CREATE TABLE changes (n SERIAL PRIMARY KEY, qty INT, item_id INT, dml_type TINYINT, uow_id BIGINT, commit_time TIMESTAMP(6) NULL, mview_id INT)"

// replays checks that the signed rows of a feed add up to a view of item_id and qty.
func (s shop) replays(feed, view string) {
	s.Want(s.Text("SELECT item_id, qty, COUNT(*) FROM "+view+" GROUP BY 1, 2 ORDER BY 1, 2"),
		"SELECT item_id, qty, SUM(dml_type) AS copies FROM "+feed+" GROUP BY 1, 2 HAVING copies <> 0 ORDER BY 1, 2")
}

func TestAFeedReplaysToItsViewWhateverHappens(t *testing.T) {
	for name, definition := range map[string]string{
		"groups": "AS " + byItem, "rows": "AS " + saleRows, "having": "AS " + byItem + " HAVING qty > 5", "complete": "REFRESH COMPLETE AS " + byItem,
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.Exec(target)
			s.kit.Convert("CREATE MATERIALIZED VIEW t.mv INTO t.changes " + definition + ";")
			log := "flexviews.`" + s.Text("SELECT flexviews.get_mvlog('t', 'mv')") + "`"
			for _, change := range []string{
				"INSERT INTO sale VALUES (4, 2, 5), (5, 2, 5), (6, NULL, 9)",
				"TRUNCATE sale; INSERT INTO sale VALUES (1, 1, 30), (2, 3, 7), (3, 3, 7)",
				"ALTER TABLE sale MODIFY qty BIGINT; DELETE FROM sale WHERE id = 2",
				call("disable", "mv") + "; UPDATE sale SET qty = qty * 2;" + call("enable", "mv"),
			} {
				s.Exec(change + ";" + call("refresh", "mv", "NULL, NULL"))
				s.replays("changes", "mv")
				s.replays(log, "mv")
			}
			s.kit.Convert("CREATE OR REPLACE MATERIALIZED VIEW t.mv INTO t.changes AS SELECT id AS item_id, qty + 1 AS qty FROM sale;")
			s.replays("changes", "mv")
			s.replays(log, "mv")
		})
	}
}

func TestChangesCarryTheirTransaction(t *testing.T) {
	s := newShop(t)
	s.Exec(target)
	s.create("mv", byItem)
	s.Exec(call("set_option", "mv", "'into', '`changes`'") + "; UPDATE sale SET qty = 6 WHERE id = 3;" + call("refresh", "mv", "NULL, NULL"))
	s.replays("changes", "mv")
	s.Want("5 -1; 6 1", "SELECT qty, dml_type FROM changes c JOIN flexviews.mview_uow USING (uow_id, commit_time) WHERE uow_id = ? ORDER BY n", s.uow())
}

func TestRetentionTrimsOnlyOurRowsOfASharedTarget(t *testing.T) {
	s := newShop(t)
	s.Exec(target + "; INSERT INTO changes (qty, uow_id) VALUES (-7, 0)")
	s.kit.Convert("CREATE MATERIALIZED VIEW t.kept INTO t.changes AS " + saleRows + "; CREATE MATERIALIZED VIEW t.mv INTO t.changes AS " + byItem + ";")
	s.Exec(call("set_option", "mv", "'retention', 0"))
	testkit.Eventually(t, "the first rows to be trimmed", func() bool {
		s.Exec("UPDATE sale SET qty = qty + 1 WHERE id = 3; CALL flexviews.refresh_all(NULL, NULL)")
		return s.Int("SELECT COUNT(*) FROM changes WHERE item_id = 1 AND mview_id = "+id("mv")) == 0
	})
	s.Want("-7", "SELECT qty FROM changes WHERE mview_id IS NULL")
	s.replays("changes WHERE mview_id = "+id("kept"), "kept")
}

func TestATargetThatCannotTakeTheChangesLeavesTheViewAlone(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.Exec("CREATE TABLE narrow (item_id INT, qty TINYINT)")
	s.Fails("does not exist: t.absent", call("set_option", "mv", "'into', 't.absent'"))
	s.Fails("needs a column dml_type", call("set_option", "mv", "'into', 't.narrow'"))
	s.Exec("ALTER TABLE narrow ADD dml_type INT;" + call("set_option", "mv", "'into', 't.narrow'") + "; INSERT INTO sale VALUES (4, 1, 1000)")
	for _, mode := range []string{"BOTH", "COMPLETE"} {
		s.Fails("Out of range", call("refresh", "mv", "?, NULL"), mode)
		s.Want("30", "SELECT qty FROM mv WHERE item_id = 1")
	}
	s.Exec("ALTER TABLE narrow MODIFY qty INT")
	s.refreshed("mv", byItem, "INCREMENTAL")
	s.replays("narrow", "mv")
}

func TestAFeedThatIsSwitchedOnAgainHasAnotherLog(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.Exec(call("set_option", "mv", "'feed', 1") + "; SET @first = flexviews.get_mvlog('t', 'mv')")
	s.Exec(call("set_option", "mv", "'feed', 0") + ";" + call("set_option", "mv", "'feed', 1"))
	s.Want("1", "SELECT flexviews.get_mvlog('t', 'mv') <> @first")
}

func TestTheLogOfAViewThatOnlyViewsReadStaysShort(t *testing.T) {
	s := newShop(t)
	s.create("mv", byItem)
	s.create("reader", "SELECT MAX(qty) AS qty FROM mv")
	for range 5 {
		s.Exec("UPDATE sale SET qty = qty + 1 WHERE id = 1")
		s.refreshed("reader", "SELECT SUM(qty) AS qty FROM sale WHERE item_id = 1", "INCREMENTAL")
	}
	s.Want("2", "SELECT COUNT(*) FROM flexviews.`"+s.Text("SELECT flexviews.get_mvlog('t', 'mv')")+"`")
}
