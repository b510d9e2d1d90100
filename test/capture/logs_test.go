package capture_test

import (
	"testing"

	"flexviews/internal/testkit"
)

func TestLogRoutines(t *testing.T) {
	_, s := start(t)
	s.Exec(createA + "; CREATE VIEW plain AS SELECT 1; DO LAST_INSERT_ID(41)")
	s.Want("NULL", "SELECT flexviews.get_mvlog('t', 'a')")
	s.Exec("CALL flexviews.create_mvlog('t', 'a'); CALL flexviews.create_mvlog('t', 'a')")
	s.Want("41 1 1", "SELECT LAST_INSERT_ID(), COUNT(*), MAX(mvlog_name = flexviews.get_mvlog('t', 'a')) FROM flexviews.mvlogs")
	s.Want("dml_type; uow_id; fv$server_id; fv$gsn; id; v", `SELECT column_name FROM information_schema.columns
		WHERE table_schema = 'flexviews' AND table_name = (SELECT CAST(mvlog_name AS BINARY) FROM flexviews.mvlogs) ORDER BY ordinal_position`)
	s.Fails("No such table: t.A", "CALL flexviews.create_mvlog('t', 'A')")
	s.Fails("t.plain is a view", "CALL flexviews.create_mvlog('t', 'plain')")
	s.Fails("flexviews.mview_uow", "CALL flexviews.create_mvlog('flexviews', 'mview_uow')")
	s.Fails("not NULL", "CALL flexviews.create_mvlog('t', NULL)")
	for _, routine := range []string{"drop_mvlog", "disable_mvlog", "enable_mvlog"} {
		s.Fails("No change log for the table t.b", "CALL flexviews."+routine+"('t', 'b')")
	}
	s.view("a", "id")
	s.Exec("CALL flexviews.create_mvlog('t', 'mv')")
	s.Fails("The view t.mv reads the log of t.a", "CALL flexviews.drop_mvlog('t', 'a')")
	s.Exec("CALL flexviews.drop(@mv); CALL flexviews.drop_mvlog('t', 'a'); INSERT INTO a VALUES (1, '')")
	s.sync()
	s.Want("0 0 0", `SELECT (SELECT COUNT(*) FROM flexviews.mvlogs), (SELECT COUNT(*) FROM flexviews.cdc_table), COUNT(*)
		FROM information_schema.tables WHERE table_name LIKE 'mvlog\_t\_%'`)
}

func TestLogsStartAndStopInCommitOrder(t *testing.T) {
	for name, started := range map[string]bool{"before flexcdc ever ran": false, "while flexcdc was stopped": true} {
		t.Run(name, func(t *testing.T) {
			kit := testkit.Shared(t)
			kit.Install("flexviews")
			s := open(t, kit)
			if started {
				first := kit.StartCDC()
				s.sync()
				first.Kill()
			}
			s.Exec(createA + `; INSERT INTO a VALUES (1, '');
				CALL flexviews.create_mvlog('t', 'a'); INSERT INTO a VALUES (2, ''); CALL flexviews.drop_mvlog('t', 'a'); INSERT INTO a VALUES (3, '');
				CALL flexviews.create_mvlog('t', 'a'); INSERT INTO a VALUES (4, '');
				CALL flexviews.disable_mvlog('t', 'a'); CALL flexviews.enable_mvlog('t', 'a'); INSERT INTO a VALUES (5, '')`)
			kit.StartCDC()
			s.sync()
			s.Want("4; 5", "SELECT id FROM "+s.logOf("a"))
			s.wantGaps("", 0)
		})
	}
}

func TestServerWithOtherDefaults(t *testing.T) {
	_, s := startPrivate(t, append(by(nil, []string{"--lower-case-table-names=1"}), "--character-set-server=latin1", "--collation-server=latin1_swedish_ci",
		"--default-time-zone=+05:45", "--sql-mode=ANSI,NO_BACKSLASH_ESCAPES", "--transaction-isolation=SERIALIZABLE", "--autocommit=OFF",
		"--binlog-checksum=NONE", "--binlog-row-metadata=FULL")...)
	s.Exec("SET autocommit = 1; CREATE TABLE Größe表 (id INT PRIMARY KEY, v TEXT, at TIMESTAMP NULL); CALL flexviews.create_mvlog('t', 'Größe表')")
	s.sync()
	s.Exec(`ALTER TABLE Größe表 ADD "n" REAL FIRST; INSERT INTO Größe表 VALUES (0.1, 1, 'a\''🌲', '2020-01-01')`)
	s.sync()
	s.Want(`0.1 a\'🌲 2020-01-01 00:00:00`, "SELECT n, v, at FROM flexviews."+s.Text("SELECT flexviews.get_mvlog('t', 'Größe表')"))
	s.Want("COLUMN n", "SELECT kind, column_name FROM flexviews.mvlog_gaps")
}

func TestSwitchedOffLog(t *testing.T) {
	_, s := start(t)
	s.Exec(createA)
	s.view("a", "id")
	s.Exec("CALL flexviews.disable_mvlog('t', 'a')")
	s.Want("1", "SELECT flexviews.get_mvlog('t', 'a') = ''")
	for _, id := range []int{1, 2} {
		s.Exec("INSERT INTO a VALUES (?, '')", id)
		s.wantView("SELECT id FROM a", "REBUILD", "switched off")
	}
	s.Exec("CALL flexviews.enable_mvlog('t', 'a'); INSERT INTO a VALUES (3, '')")
	s.wantView("SELECT id FROM a", "INCREMENTAL", "")
	s.Want("3", "SELECT id FROM "+s.logOf("a"))
}

func TestAutoChangelog(t *testing.T) {
	kit, s := start(t, "--auto-changelog", "--include=t.*,second.*,flexviews.*", "--exclude=*.tmp_?")
	kit.Install("second")
	kit.StartCDC("--schema=second")
	s.sync()
	s.Exec(createA + `; CREATE TABLE tmp_1 LIKE a; CREATE TABLE quiet LIKE a; CREATE DATABASE other; CREATE TABLE other.a LIKE a;
		INSERT INTO a VALUES (1, ''), (2, ''); INSERT INTO tmp_1 VALUES (1, ''); INSERT INTO other.a VALUES (1, '');
		CREATE TABLE copied (PRIMARY KEY (id)) SELECT * FROM a; CALL second.current_uow(@uow)`)
	s.view("a", "id")
	s.Exec("INSERT INTO a VALUES (3, '')")
	s.wantView("SELECT id FROM a", "INCREMENTAL", "")
	s.wantEachOnce("a", 3)
	s.wantEachOnce("copied", 2)
	s.Want("t a; t copied", "SELECT table_schema, table_name FROM flexviews.mvlogs ORDER BY 2")
}

func TestPurge(t *testing.T) {
	_, s := start(t)
	s.Exec(createA + "; CREATE TABLE b LIKE a")
	a, b := s.log("a"), s.log("b")
	s.Exec("INSERT INTO a VALUES (1, '')")
	s.view("a", "id")
	s.Exec("INSERT INTO a VALUES (2, ''); INSERT INTO b SELECT i, '' FROM " + numbers(0, 5000) + "; TRUNCATE b; INSERT INTO a VALUES (3, '')")
	s.sync()
	const sizes = "SELECT (SELECT COUNT(*) FROM flexviews.mvlog_gaps), (SELECT GROUP_CONCAT(uow_id ORDER BY uow_id) FROM flexviews.mview_uow), "
	counts := sizes + "(SELECT COUNT(*) FROM " + a + "), COUNT(*) FROM " + b

	s.Exec("CALL flexviews.purge_logs(3600)")
	s.Want("1 1,2,3,4,5 3 5000", counts)
	s.Want("0", "SELECT holds_back_purge FROM flexviews.mview_status")
	s.Exec("CALL flexviews.purge_logs(0)")
	s.Want("0 2,5 2 0", counts)
	s.Want("1", "SELECT holds_back_purge FROM flexviews.mview_status")
	s.wantView("SELECT id FROM a", "INCREMENTAL", "")
	s.Exec("CALL flexviews.purge_logs(0)")
	s.Want("0 5 0 0", counts)
	s.Want("0", "SELECT holds_back_purge FROM flexviews.mview_status")
	s.Fails("retention", "CALL flexviews.purge_logs(-1)")
}

func TestFlexcdcPurgesByItself(t *testing.T) {
	_, s := start(t, "--retention=0s")
	s.Exec(createA)
	log := s.log("a")
	s.Exec("INSERT INTO a VALUES (1, ''); INSERT INTO a VALUES (2, '')")
	s.sync()
	s.Await("0 0 1", "SELECT COUNT(*), (SELECT COUNT(*) FROM flexviews.mview_signal), (SELECT COUNT(*) FROM flexviews.mview_uow) FROM "+log)
}

func TestUOWFromTime(t *testing.T) {
	s := open(t, func() *testkit.Kit { kit := testkit.Shared(t); kit.Install("flexviews"); return kit }())
	s.Want("NULL", "SELECT flexviews.uow_from_dtime(NOW())")
	s.Exec(`SET time_zone = '+00:00'; INSERT INTO flexviews.mview_uow VALUES
		(3, '2020-01-01 10:00'), (40, '2020-01-01 11:00'), (41, '2020-01-01 11:00'), (42, '2020-01-01 11:00:00.5'), (900, '2020-01-02'); SET time_zone = '+01:00'`)
	for at, want := range map[string]string{
		"1900-01-01": "NULL", "2020-01-01 10:59:59": "NULL", "2020-01-01 11:00": "3", "2020-01-01 12:00": "41", "2020-01-01 23:00": "42", "9999-01-01": "900",
	} {
		s.Want(want, "SELECT flexviews.uow_from_dtime(?)", at)
	}
	s.Want("NULL", "SELECT flexviews.uow_from_dtime(NULL)")
}

func TestBinlogFilters(t *testing.T) {
	kit, s := startPrivate(t, "--binlog-ignore-db=t")
	s.Exec(createA + "; USE flexviews")
	s.view("a", "id")
	s.Exec("INSERT INTO t.a VALUES (1, '')")
	s.wantUncapturable("SELECT id FROM t.a", "binlog-ignore-db=t")
	wantCheck(t, kit, 3, []string{"FAIL  table t.a: binlog-ignore-db=t", "warn  binlog filters"})

	kit.CDC.Stop()
	kit.Server.Flags[len(kit.Server.Flags)-1] = "--binlog-do-db=t"
	testkit.Must(t, kit.Server.Restart(t.Context()))
	_, err := testkit.Run(t, "", "flexcdc", kit.Server.LoginFlags()...)
	testkit.WantError(t, err, "binlog-do-db=t keeps the schema flexviews out of the binlog", "exit status 3")
}
