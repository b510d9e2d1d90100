package capture_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

const createA = "CREATE TABLE a (id INT PRIMARY KEY, v VARCHAR(1000))"

func TestUnitsOfWork(t *testing.T) {
	_, s := start(t)
	s.Exec(createA + "; CREATE TABLE b LIKE a; CREATE TABLE unlogged LIKE a")
	a, b := s.log("a"), s.log("b")
	s.Exec(`BEGIN; INSERT INTO a VALUES (1, 'x'); INSERT INTO b VALUES (2, 'y'); UPDATE a SET v = 'z'; COMMIT;
		INSERT INTO unlogged VALUES (1, ''); DELETE FROM b`)
	if uow := s.sync(); uow != 2 {
		t.Fatalf("the watermark is %d, want 2", uow)
	}
	s.Want("1 1 1 x; 1 2 1 y; 1 3 -1 x; 1 4 1 z; 2 5 -1 y",
		"SELECT uow_id, fv$gsn, dml_type, v FROM "+a+" UNION ALL SELECT uow_id, fv$gsn, dml_type, v FROM "+b+" ORDER BY 2")
	s.Want("1", "SELECT MIN(fv$server_id = @@server_id) FROM "+a)
	s.Want("1; 2", "SELECT head_uow_id FROM flexviews.mvlog_state ORDER BY log_id")
}

func TestCommitTimesAreSane(t *testing.T) {
	kit, s := start(t)
	s.Exec(createA)
	s.log("a")
	open(t, kit).Exec("SET timestamp = " + by("1", "0.5") + "; INSERT INTO a VALUES (1, ''); SET timestamp = 2147483647; INSERT INTO a VALUES (2, '')")
	s.wantEachOnce("a", 2)
	s.Want("2", "SELECT flexviews.uow_from_dtime(NOW() + INTERVAL 1 MINUTE)")
}

// MariaDB logs the rows of these rollbacks, and leaves it to the reader to undo them.
func TestRolledBackRowsAreNotLogged(t *testing.T) {
	_, s := start(t)
	s.Exec(createA + "; CREATE TABLE plain (id INT PRIMARY KEY) ENGINE=MyISAM")
	s.log("a")
	s.Exec(`BEGIN; INSERT INTO a VALUES (1, ''); SAVEPOINT one; CREATE TEMPORARY TABLE scratch (id INT PRIMARY KEY);
		INSERT INTO a SELECT i, REPEAT('x', 500) FROM ` + numbers(100, 3000) + `; SAVEPOINT ` + "`t``wo`" + `; INSERT INTO a VALUES (2, '');
		ROLLBACK TO ` + "`T``WO`" + `; INSERT INTO a VALUES (3, ''); ROLLBACK TO ONE; INSERT INTO a VALUES (4, ''); COMMIT;
		BEGIN; INSERT INTO a VALUES (5, ''); DROP TEMPORARY TABLE scratch; ROLLBACK`)
	s.wantEachOnce("a", 2)
}

func TestXA(t *testing.T) {
	kit, s := start(t)
	s.Exec(createA + "; CREATE TABLE late LIKE a")
	log := s.log("a")
	prepare := func(xid, work string) session {
		other := open(t, kit)
		other.Exec(fmt.Sprintf("XA START %[1]s; %s; XA END %[1]s; XA PREPARE %[1]s", xid, work))
		return other
	}
	kept := prepare("x'00ff', 'B', 7", "INSERT INTO a SELECT i, REPEAT('x', 500) FROM "+numbers(1, 2000)+"; SAVEPOINT p; INSERT INTO a VALUES (-1, ''); ROLLBACK TO p")
	undone := prepare("'undone'", "INSERT INTO a VALUES (9000, '')")
	unseen := prepare("'unseen'", "INSERT INTO late VALUES (1, '')")
	s.Exec("INSERT INTO a VALUES (8000, '')")
	s.sync()
	s.Want("1", "SELECT COUNT(*) FROM "+log)

	kit.CDC.Start()
	undone.Exec("XA ROLLBACK 'undone'")
	kept.Exec("XA COMMIT x'00ff', 'B', 7")
	s.wantEachOnce("a", 2001)
	s.Want("8000 1; 1 2", "SELECT MIN(id), uow_id FROM "+log+" GROUP BY uow_id ORDER BY uow_id")

	s.log("late")
	unseen.Exec("XA COMMIT 'unseen'")
	s.wantGaps("late ROWS", 0)
	s.Want("0", "SELECT COUNT(*) FROM flexviews.cdc_prepared")
}

func TestXAPreparedBeforeCaptureIsAGap(t *testing.T) {
	kit := testkit.Shared(t)
	kit.Install("flexviews")
	s, other := open(t, kit), open(t, kit)
	s.Exec(createA)
	other.Exec("XA START 'x'; INSERT INTO a VALUES (1, ''); XA END 'x'; XA PREPARE 'x'")
	kit.StartCDC()
	s.sync()
	s.log("a")
	other.Exec("XA COMMIT 'x'")
	s.wantGaps("a ROWS", 0)
}

func TestCommittedXAIsVisibleAtTheWatermark(t *testing.T) {
	kit, s := start(t)
	s.Exec(createA)
	log, writer, done := s.log("a"), open(t, kit), make(chan error, 1)
	go func() {
		var err error
		for id := 0; id < 500 && err == nil; id++ {
			err = writer.Try("XA START 'x'; INSERT INTO a VALUES (?, ''); XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'", id)
		}
		done <- err
	}()
	for len(done) == 0 {
		s.Want("0", "SELECT COUNT(*) FROM "+log+" l LEFT JOIN a USING (id) WHERE a.id IS NULL AND uow_id <= ?", s.sync())
	}
	testkit.Must(t, <-done)
	s.wantEachOnce("a", 500)
}

func TestTransactionLargerThanMemory(t *testing.T) {
	for name, flag := range map[string]string{"plain": "--sync-binlog=0", "compressed": by("--binlog-transaction-compression=ON", "--log-bin-compress=ON")} {
		t.Run(name, func(t *testing.T) {
			const rows = 1500 // of 100,000 bytes
			kit, s := startPrivate(t, flag)
			s.Exec("CREATE TABLE a (id INT PRIMARY KEY, v LONGTEXT) COMMENT '" + strings.Repeat("long enough to be compressed ", 20) + "'")
			log := s.log("a")
			s.Exec("INSERT INTO a SELECT i, REPEAT('x', 100000) FROM " + numbers(0, rows))
			testkit.Eventually(t, "the rows are logged", func() bool {
				seen := s.Int("SELECT COUNT(*) FROM " + log)
				if seen != 0 && seen != rows {
					t.Fatalf("%d rows of %d are visible", seen, rows)
				}
				return seen == rows
			})
			s.wantEachOnce("a", rows)
			if runtime.GOOS == "linux" {
				status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", kit.CDC.PID()))
				testkit.Must(t, err)
				_, peak, _ := strings.Cut(string(status), "VmHWM:")
				var kilobytes int
				if _, err := fmt.Sscan(peak, &kilobytes); err != nil || kilobytes > 100<<10 {
					t.Fatalf("flexcdc took %d kB: %v", kilobytes, err)
				}
			}
		})
	}
}

func TestRoutinesInUnusualSessions(t *testing.T) {
	kit, s := start(t)
	s.Exec(createA)
	for setting, message := range map[string]string{"sql_log_bin = 0": "sql_log_bin", "binlog_format = STATEMENT": "binlog_format"} {
		odd := open(t, kit)
		odd.Exec("SET " + setting)
		odd.Fails(message, "CALL flexviews.create_mvlog('t', 'a')")
		odd.Fails(message, "CALL flexviews.current_uow(@uow)")
	}
	odd := open(t, kit)
	odd.Exec("SET binlog_row_image = MINIMAL")
	log := odd.log("a")
	s.Exec("INSERT INTO a VALUES (1, '')")
	odd.Exec("CALL flexviews.disable_mvlog('t', 'a')")
	odd.sync()
	s.Exec("INSERT INTO a VALUES (2, '')")
	s.sync()
	s.Want("1", "SELECT id FROM "+log)
}
