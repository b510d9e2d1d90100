package capture_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

// halfWritten writes a transaction to a and b, and returns once flexcdc has written a's rows and waits for b's log.
func halfWritten(kit *testkit.Kit, s session, first, count int) (release func()) {
	s.t.Helper()
	holder := open(s.t, kit)
	holder.Exec("LOCK TABLES " + s.logOf("b") + " WRITE")
	s.Exec(fmt.Sprintf("BEGIN; INSERT INTO a SELECT i, REPEAT('x', 300) FROM %s; INSERT INTO b VALUES (%d, ''); COMMIT", numbers(first, count), first))
	s.Await("1", "SELECT COUNT(*) FROM information_schema.processlist WHERE state LIKE 'Waiting for table%lock' AND info LIKE '%INSERT INTO%mvlog_t_b%'")
	return holder.Close
}

func logAB(s session) {
	s.t.Helper()
	s.Exec(createA + "; CREATE TABLE b LIKE a")
	s.log("a")
	s.log("b")
}

func TestKillInTheMiddleOfATransaction(t *testing.T) {
	kit, s := start(t)
	logAB(s)
	release := halfWritten(kit, s, 0, 5000)
	kit.CDC.Kill()
	release()
	s.Want("0", "SELECT COUNT(*) FROM "+s.logOf("a"))
	kit.CDC.Start()
	s.wantEachOnce("a", 5000)
	s.wantEachOnce("b", 1)
}

// writing inserts one row to a transaction into a until stop is called, which returns how many.
func writing(kit *testkit.Kit, t *testing.T) (stop func() int) {
	writer, stopping, done := open(t, kit), make(chan struct{}), make(chan error)
	id := 0
	go func() {
		for ; ; id++ {
			select {
			case <-stopping:
				done <- nil
				return
			default:
			}
			if err := writer.Try("INSERT INTO a VALUES (?, '')", id); err != nil {
				<-stopping
				done <- err
				return
			}
		}
	}()
	return func() int {
		close(stopping)
		testkit.Must(t, <-done)
		return id
	}
}

func TestInterruptionsUnderWrites(t *testing.T) {
	cut := func(s session, which string) {
		for _, id := range s.Column("SELECT id FROM information_schema.processlist WHERE " + which) {
			_ = s.Try("KILL " + id) // it may have ended by itself
		}
	}
	for name, interrupt := range map[string]func(*testkit.Kit, session){
		"kill -9": func(kit *testkit.Kit, _ session) { kit.CDC.Start() },
		"SIGTERM": func(kit *testkit.Kit, s session) {
			if code := kit.CDC.Stop(); code != 0 {
				s.t.Fatalf("exit code %d", code)
			}
			kit.CDC.Start()
		},
		"the binlog's connection is cut": func(_ *testkit.Kit, s session) { cut(s, "command LIKE 'Binlog Dump%'") },
		"the writer's connection is cut": func(_ *testkit.Kit, s session) { cut(s, "id = IS_USED_LOCK(flexviews._lock_name('flexcdc'))") },
	} {
		t.Run(name, func(t *testing.T) {
			kit, s := start(t)
			logAB(s)
			stop := writing(kit, t)
			for range 8 {
				s.sync()
				interrupt(kit, s)
			}
			s.wantEachOnce("a", stop())
		})
	}
}

func TestServerRestartAndCrash(t *testing.T) {
	for name, flags := range map[string][]string{"default": nil, "GTIDs": withGTIDs()} {
		t.Run(name, func(t *testing.T) {
			kit, s := startPrivate(t, flags...)
			logAB(s)
			s.Exec("INSERT INTO a SELECT i, '' FROM " + numbers(0, 1000))
			testkit.Must(t, kit.Server.Restart(t.Context()))
			s = open(t, kit)
			s.wantEachOnce("a", 1000)

			halfWritten(kit, s, 1000, 4000)
			kit.Server.Crash()
			testkit.Must(t, kit.Server.Restart(t.Context()))
			s = open(t, kit)
			s.wantEachOnce("a", 5000)
			s.wantEachOnce("b", 1)
		})
	}
}

func TestLockTimeout(t *testing.T) {
	kit, s := start(t)
	logAB(s)
	release := halfWritten(kit, s, 0, 5000)
	s.Fails("Lock wait timeout", "CALL flexviews.current_uow(@uow)")
	s.Want("1 1", "SELECT last_error LIKE '%Lock wait timeout%', lag_seconds > 5 FROM flexviews.cdc_status")
	release()
	s.wantEachOnce("a", 5000)
	s.Await("NULL", "SELECT last_error FROM flexviews.cdc_status")
}

// The log is in a system tablespace that cannot grow, which the server reports as it does a full disk.
func TestFullDisk(t *testing.T) {
	kit := testkit.Private(t)
	kit.Install("flexviews")
	system, err := os.Stat(filepath.Join(kit.Server.DataDir, "ibdata1"))
	testkit.Must(t, err)
	megabytes := int(system.Size() >> 20)
	kit.Server.Flags = append(kit.Server.Flags, fmt.Sprintf("--innodb-data-file-path=ibdata1:12M:autoextend:max:%dM", megabytes+4))
	testkit.Must(t, kit.Server.Restart(t.Context()))
	kit.CDC = kit.StartCDC()
	s := open(t, kit)
	s.Exec(createA + "; SET GLOBAL innodb_file_per_table = OFF")
	s.log("a")
	s.Exec("INSERT INTO a SELECT i, REPEAT('x', 1000) FROM " + numbers(0, 1000*(megabytes+5)))
	kit.CDC.AwaitLog("is full")
	s.Want("0", "SELECT COUNT(*) FROM "+s.logOf("a"))

	kit.Server.Flags = kit.Server.Flags[:len(kit.Server.Flags)-1]
	testkit.Must(t, kit.Server.Restart(t.Context()))
	open(t, kit).wantEachOnce("a", 1000*(megabytes+5))
}

func TestStandbyTakesOver(t *testing.T) {
	kit, s := start(t)
	logAB(s)
	stop := writing(kit, t)
	standby := kit.StartCDC()
	standby.AwaitLog("standby")
	s.sync()
	kit.CDC.Kill()
	s.wantEachOnce("a", stop())
	s.Want("1", "SELECT process LIKE ? FROM flexviews.cdc_status", fmt.Sprintf("%%process %d on%%", standby.PID()))
}

// purgeBinlogs leaves the server with one new file.
func purgeBinlogs(s session) {
	s.t.Helper()
	testkit.Eventually(s.t, "the old files are purged", func() bool {
		files := s.Rows("SHOW BINARY LOGS")
		s.Exec("PURGE BINARY LOGS TO ?", files[len(files)-1][0])
		return len(s.Rows("SHOW BINARY LOGS")) == 1
	})
}

func TestPurgedBinlog(t *testing.T) {
	for name, flags := range map[string][]string{"default": nil, "GTIDs": withGTIDs()} {
		t.Run(name, func(t *testing.T) {
			kit, s := startPrivate(t, flags...)
			logAB(s)
			s.view("a", "id")
			kit.CDC.Kill()
			s.Exec("INSERT INTO a VALUES (1, ''); ALTER TABLE a ADD n INT FIRST; FLUSH BINARY LOGS")
			purgeBinlogs(s)
			kit.CDC.Start()
			s.wantGaps("a ROWS; b ROWS", 0)
			kit.CDC.AwaitLog("level=ERROR msg=\"changes were missed")
			s.wantView("SELECT id FROM a", "REBUILD", "purged")
			s.Exec("INSERT INTO a VALUES (0, 2, '')")
			s.wantView("SELECT id FROM a", "INCREMENTAL", "")
		})
	}
}

func TestDamagedBinlog(t *testing.T) {
	kit, s := startPrivate(t)
	logAB(s)
	kit.CDC.Kill()
	s.Exec("INSERT INTO a VALUES (1, 'a row to damage')")
	files := s.Rows("SHOW BINARY LOGS")
	s.Exec("FLUSH BINARY LOGS")
	path := filepath.Join(kit.Server.DataDir, files[len(files)-1][0])
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(path, bytes.ReplaceAll(content, []byte("to damage"), []byte("is broken")), 0o600))
	kit.CDC.Start()
	s.wantGaps("a ROWS; b ROWS", 0)
	s.Exec("INSERT INTO a VALUES (2, '')")
	s.sync()
	s.Want("2", "SELECT id FROM "+s.logOf("a"))
}

func TestPositionMovesWithUnloggedTables(t *testing.T) {
	kit, s := startPrivate(t)
	logAB(s)
	s.Exec("CREATE TABLE unlogged LIKE a; FLUSH BINARY LOGS; INSERT INTO unlogged VALUES (1, '')")
	files := s.Rows("SHOW BINARY LOGS")
	s.Await(files[len(files)-1][0], "SELECT binlog_file FROM flexviews.cdc_status")
	s.Exec("INSERT INTO unlogged VALUES (2, '')")
	files = s.Rows("SHOW BINARY LOGS")
	s.Await("1", "SELECT binlog_position >= "+files[len(files)-1][1]+" FROM flexviews.cdc_status")
	kit.CDC.Kill()
	purgeBinlogs(s)
	s.Exec("INSERT INTO a VALUES (1, '')")
	kit.CDC.Start()
	s.wantEachOnce("a", 1)
}

func TestIdleCaptureWritesNothing(t *testing.T) {
	kit, s := start(t, "--retention=0s", "--refresh-connections=0")
	kit.Install("second")
	kit.StartCDC("--schema=second", "--retention=0s", "--refresh-connections=0")
	logAB(s)
	s.Exec("INSERT INTO a VALUES (1, ''); CALL second.current_uow(@uow)")
	// Each flexcdc pings its three connections once a second.
	calls := func() int64 {
		return s.Int("SELECT " + strings.Fields(s.Text("SHOW GLOBAL STATUS LIKE 'Com_admin_commands'"))[1])
	}
	testkit.Eventually(t, "the binlog stands still", func() bool {
		before, pings := s.Text("SHOW BINARY LOGS"), calls()
		testkit.Eventually(t, "both flexcdcs do their chores a few times", func() bool { return calls() > pings+18 })
		return s.Text("SHOW BINARY LOGS") == before
	})
}

func TestWatermarkWithoutFlexcdc(t *testing.T) {
	kit, s := start(t)
	s.sync()
	kit.CDC.Stop()
	s.Fails("flexcdc is not running", "CALL flexviews.current_uow(@uow)")
	s.Want("0 1", "SELECT running, lag_seconds > 3 FROM flexviews.cdc_status")
}
