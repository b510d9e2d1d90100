package views_test

import (
	"testing"

	"flexviews/internal/testkit"
)

const (
	total    = "SELECT SUM(qty) AS qty FROM sale"
	byHand   = "--refresh-connections=0"
	dueNow   = "CALL flexviews.current_uow(@uow); CALL flexviews.refresh_due(NULL)"
	placings = "SELECT worker FROM flexviews.mview_status ORDER BY mview_name"
)

func (s shop) follow(view, query string) {
	s.create(view, query)
	s.Exec(call("set_option", view, "'target_lag', 0"))
}

// age makes a view's last refresh, and its last failure, seem older.
func (s shop) age(view string, seconds int) {
	s.Exec("UPDATE flexviews.mview SET refreshed_at = refreshed_at - INTERVAL ? SECOND, failed_at = failed_at - INTERVAL ? SECOND WHERE mview_name = ?",
		seconds, seconds, view)
}

func TestAViewFollowsWritesByItself(t *testing.T) {
	s := newShop(t)
	s.create("below", byItem)
	s.follow("mv", "SELECT SUM(qty) AS qty FROM below")
	s.Exec("INSERT INTO sale VALUES (4, 1, 100)")
	s.Await("135", "SELECT * FROM mv")
	s.Exec("TRUNCATE sale")
	s.Await("NULL", "SELECT * FROM mv")
}

func TestWhatIsDue(t *testing.T) {
	s := newShop(t, byHand)
	s.kit.Convert(`
		CREATE MATERIALIZED VIEW t.by_call AS ` + total + `;
		CREATE MATERIALIZED VIEW t.hourly AS ` + total + ` SETTINGS target_lag = 3600;
		CREATE MATERIALIZED VIEW t.cached REFRESH COMPLETE AS ` + total + ` SETTINGS target_lag = 3600;
		CREATE MATERIALIZED VIEW t.batched AS ` + total + ` SETTINGS target_lag = 0, apply_interval = 3600;
		CREATE MATERIALIZED VIEW t.held AS ` + total + ` SETTINGS target_lag = 0, pause_on_start = TRUE;`)
	const all = "SELECT * FROM by_call, hourly, cached, batched, held"
	s.Exec("INSERT INTO sale VALUES (4, 1, 100);" + dueNow)
	s.Want("35 35 35 35 35", all)
	s.Want("1", status("computed_to_uow_id > refreshed_to_uow_id", "batched"))
	s.Want("PAUSED 1", status("state, lag_seconds > 0", "held"))

	for _, view := range []string{"by_call", "hourly", "cached", "batched"} {
		s.age(view, 3600)
	}
	s.Exec(call("resume", "held") + ";" + dueNow)
	s.Want("35 135 135 135 135", all)
	s.Exec(call("pause", "held") + "; DELETE FROM sale;" + dueNow)
	s.Want("135", "SELECT * FROM held")
}

func TestAQuietViewWritesNothing(t *testing.T) {
	s := newShop(t, byHand)
	s.follow("mv", total)
	s.Exec("INSERT INTO sale VALUES (4, 1, 100);" + dueNow + "; UPDATE item SET kind = 'oat'")
	s.uow()
	before := s.Text("SHOW BINARY LOGS")
	s.Exec("CALL flexviews.refresh_due(NULL); CALL flexviews.refresh_due('any')")
	s.Want(before, "SHOW BINARY LOGS")
	s.Want("1", status("lag_seconds = 0", "mv"))
}

func TestAFailingViewBacksOffAndHoldsUpNoOther(t *testing.T) {
	s := newShop(t, byHand)
	s.follow("broken", "SELECT kind FROM item")
	s.follow("mv", total)
	s.Exec("ALTER TABLE item DROP kind; INSERT INTO sale VALUES (4, 1, 100);" + dueNow)
	s.Want("135", "SELECT * FROM mv")
	s.Want("FAILING 1", status("state, last_error LIKE '%kind%'", "broken"))

	s.Exec("UPDATE flexviews.mview SET failures = 8 WHERE mview_name = 'broken'; ALTER TABLE item ADD kind INT;" + dueNow)
	s.Want("FAILING", status("state", "broken"))
	s.age("broken", 128)
	s.Exec(dueNow)
	s.Equal("broken", "SELECT kind FROM item")
	s.Want("REBUILD 0; NULL 1; REBUILD 0", "SELECT method, error IS NOT NULL FROM flexviews.mview_history WHERE mview_id = "+id("broken")+" ORDER BY refresh_number")
}

func TestHistoryIsBounded(t *testing.T) {
	s := newShop(t)
	s.create("mv", total)
	for range 105 {
		s.Exec("UPDATE sale SET qty = qty + 1;" + call("refresh", "mv", "NULL, NULL"))
	}
	s.Want("100 7 106 6 1", "SELECT COUNT(*), MIN(refresh_number), MAX(refresh_number), MAX(input_rows), MIN(seconds > 0) FROM flexviews.mview_history")
}

func TestASlowViewDelaysNoOther(t *testing.T) {
	s := newShop(t)
	s.gate()
	s.follow("slow", "SELECT SUM(t.gate(qty)) AS qty FROM sale")
	s.follow("mv", total)
	s.Exec("DO GET_LOCK('gate', 0); INSERT INTO sale VALUES (4, 1, 100)")
	s.awaitGate()
	s.Exec("INSERT INTO sale VALUES (5, 1, 100)")
	s.Await("235 35", "SELECT * FROM mv, slow")
	s.Exec("DO RELEASE_LOCK('gate')")
	s.Await("235", "SELECT * FROM slow")
}

func TestViewsSpreadOverWorkersAndMoveWhenOneIsKilledMidRefresh(t *testing.T) {
	s := newShop(t, "--worker=one")
	s.gate()
	for view, weight := range map[string]int{"a": 10, "b": 6, "c": 3, "d": 1} {
		s.follow(view, map[bool]string{false: total, true: "SELECT SUM(t.gate(qty)) AS qty FROM sale"}[view == "b"])
		s.Exec(call("set_option", view, "'memory_weight', ?"), weight)
	}
	s.Exec(call("set_option", "d", "'mv_preferred_exec_node', 'two'"))
	two := s.kit.StartCDC("--worker=two")
	s.Await("one; two; two; two", placings)

	s.Exec("DO GET_LOCK('gate', 0); INSERT INTO sale VALUES (4, 1, 100)")
	orphan := s.awaitGate()
	s.Await("135 135 135", "SELECT * FROM a, c, d")
	two.Kill()
	s.Await("one; one; one; two", placings)
	s.Exec("DO RELEASE_LOCK('gate')")
	s.Await("0", "SELECT COUNT(*) FROM information_schema.processlist WHERE id = ?", orphan)
	s.Exec("INSERT INTO sale VALUES (5, 1, 100)")
	s.Await("235 235 235 135", "SELECT * FROM a, b, c, d")
	two.Start()
	s.Await("235", "SELECT * FROM d")
}

func TestAnEventRefreshesCompleteViewsWithoutFlexcdc(t *testing.T) {
	s := newShop(t)
	s.kit.CDC.Kill()
	s.createComplete("mv", total)
	s.Exec("SET @scheduler = @@event_scheduler; SET GLOBAL event_scheduler = ON")
	defer s.Exec("DROP EVENT tick; SET GLOBAL event_scheduler = @scheduler")
	s.Exec(call("set_option", "mv", "'target_lag', 0.5") + "; INSERT INTO sale VALUES (4, 1, 100)")
	s.Exec("CREATE EVENT tick ON SCHEDULE EVERY 1 SECOND DO CALL flexviews.refresh_due(NULL)")
	s.Await("135", "SELECT * FROM mv")
	s.Exec(call("pause", "mv"))
}

func TestInvalidateMakesReadersWaitForTheNewRows(t *testing.T) {
	s := newShop(t)
	s.gate()
	s.createComplete("mv", "SELECT item_id, SUM(t.gate(qty)) AS qty FROM sale GROUP BY item_id")
	s.Exec(call("add_expr", "mv", "'PRIMARY', 'item_id', 'pk'") + ";" + call("add_expr", "mv", "'KEY', 'qty', 'k'") + ";" + target)
	s.Exec(call("set_option", "mv", "'into', 'changes'") + "; INSERT INTO sale VALUES (4, 1, 100); DO GET_LOCK('gate', 0)")
	_, reloaded := s.other().inBackground(call("invalidate", "mv"))
	s.awaitGate()
	reader := s.other()
	connection, read := reader.inBackground("SELECT SUM(qty) INTO @seen FROM mv")
	s.Await("1", "SELECT state LIKE '%metadata lock' FROM information_schema.processlist WHERE id = ?", connection)
	s.Exec("DO RELEASE_LOCK('gate')")
	testkit.Must(t, <-reloaded)
	testkit.Must(t, <-read)
	reader.Want("135", "SELECT @seen")
	s.replays("changes", "mv")

	s.Exec("INSERT INTO sale VALUES (5, NULL, 1)")
	s.Fails("item_id", call("invalidate", "mv"))
	s.Want("135", "SELECT SUM(qty) FROM mv")
}
