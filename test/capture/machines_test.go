package capture_test

import (
	"fmt"
	"os/exec"
	"testing"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

// pair starts a primary and a replica that follows it by GTID.
func pair(t *testing.T, replicaFlags ...string) (primary, replica *testkit.Kit) {
	primary = testkit.Private(t, withGTIDs()...)
	replica = testkit.Private(t, withGTIDs(replicaFlags...)...)
	s := replica.SessionAs("root", "", "")
	s.Exec("DROP DATABASE t; " + map[bool]string{true: "RESET MASTER", false: "RESET BINARY LOGS AND GTIDS"}[testkit.MariaDB() || testkit.Kind() == testserver.MySQL80])
	s.Exec(fmt.Sprintf(by(
		"CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1', SOURCE_PORT = %d, SOURCE_USER = 'root', SOURCE_AUTO_POSITION = 1, GET_SOURCE_PUBLIC_KEY = 1",
		"CHANGE MASTER TO MASTER_HOST = '127.0.0.1', MASTER_PORT = %d, MASTER_USER = 'root', MASTER_USE_GTID = slave_pos"), primary.Server.Port))
	s.Exec("START REPLICA")
	catchUp(t, primary, replica)
	return primary, replica
}

func catchUp(t *testing.T, primary, replica *testkit.Kit) {
	t.Helper()
	gtids := primary.Session().Text(by("SELECT @@gtid_executed", "SELECT @@gtid_binlog_pos"))
	replica.SessionAs("root", "", "").Want("0", by("SELECT WAIT_FOR_EXECUTED_GTID_SET(?, 60)", "SELECT MASTER_GTID_WAIT(?, 60)"), gtids)
}

func TestInstallOnAReplica(t *testing.T) {
	primary, replica := pair(t, "--log-slave-updates=ON")
	writer, s := open(t, primary), open(t, replica)
	writer.Exec(createA + "; INSERT INTO a VALUES (1, '')")
	catchUp(t, primary, replica)
	replica.Install("flexviews")
	replica.CDC = replica.StartCDC()
	s.view("a", "id", "v")
	wantCheck(t, replica, 0, []string{"ok    read_only = OFF", by("ok    log_replica_updates = ON", "ok    log_slave_updates = ON"), by("ok    replica_preserve_commit_order", "")})
	for id := 2; id < 6; id++ {
		writer.Exec(fmt.Sprintf("INSERT INTO a (id, v) VALUES (%d, ''); UPDATE a SET v = '%[1]d'; ALTER TABLE a ADD c%[1]d INT FIRST", id))
		catchUp(t, primary, replica)
		replica.CDC.Start()
		s.wantView("SELECT id, v FROM a", "INCREMENTAL", "")
	}
	s.Want(writer.Text("SELECT @@server_id")+" 32", "SELECT DISTINCT fv$server_id, COUNT(*) OVER () FROM "+s.logOf("a"))
	writer.Want("", "SHOW DATABASES LIKE 'flexviews'")

	// What arrives while the replica does not log it must not be missed in silence.
	replica.CDC.Stop()
	replica.Server.Flags = append(replica.Server.Flags, "--log-slave-updates=OFF", "--read-only=ON", by("--replica-preserve-commit-order=OFF", "--read-only=ON"))
	testkit.Must(t, replica.Server.Restart(t.Context()))
	wantCheck(t, replica, 3, []string{"FAIL  read_only", "_updates is OFF and must be ON", by("FAIL  replica_preserve_commit_order", "")})
	replica.CDC.Start()
	if code := replica.CDC.Wait(); code != 3 {
		t.Fatalf("exit code %d", code)
	}
	writer.Exec("DELETE FROM a WHERE id = 1")
	catchUp(t, primary, replica)
	replica.Server.Flags = replica.Server.Flags[:len(replica.Server.Flags)-3]
	testkit.Must(t, replica.Server.Restart(t.Context()))
	replica.CDC.Start()
	open(t, replica).wantView("SELECT id, v FROM a", "REBUILD", "binlog")
}

func TestPromotionOfAReplica(t *testing.T) {
	primary, replica := pair(t, "--log-slave-updates=ON", "--read-only=ON")
	primary.Install("flexviews")
	primary.CDC = primary.StartCDC(fmt.Sprintf("--host=%s,%s", replica.Server.Address(), primary.Server.Address()))
	s := open(t, primary)
	logAB(s)
	s.view("a", "id")
	s.Exec("INSERT INTO a VALUES (0, '')")
	s.wantView("SELECT id FROM a", "INCREMENTAL", "")
	halfWritten(primary, s, 1, 3000)
	catchUp(t, primary, replica)
	promoted := open(t, replica)
	promoted.Want("0", "SELECT id FROM mv")

	primary.Server.Crash()
	promoted.Exec("SET GLOBAL read_only = OFF")
	primary.CDC.AwaitLog("still a replica")
	promoted.Exec("STOP REPLICA; INSERT INTO a VALUES (-1, '')")
	promoted.wantEachOnce("a", 3002)
	promoted.wantView("SELECT id FROM a", "INCREMENTAL", "")
}

func TestRestoredDump(t *testing.T) {
	for name, c := range map[string]struct{ server, dump []string }{
		"default":       {nil, nil},
		"GTIDs":         {withGTIDs(), nil},
		"one server_id": {withGTIDs("--server-id=7"), by([]string{"--set-gtid-purged=OFF"}, nil)},
	} {
		t.Run(name, func(t *testing.T) {
			original, s := startPrivate(t, c.server...)
			s.Exec(createA)
			s.view("a", "id")
			original.CDC.Stop()
			s.Exec("INSERT INTO a VALUES (1, '')") // in the dump, but in no log
			flags := append(original.Server.LoginFlags(), c.dump...)
			dump, err := testserver.Output(exec.CommandContext(t.Context(), original.Server.Tool("mysqldump"),
				append(flags, "--routines", "--hex-blob", "--single-transaction", "--databases", "flexviews", "t")...), "")
			testkit.Must(t, err)

			restored := testkit.Private(t, c.server...)
			restored.Client(dump)
			restored.StartCDC()
			s = open(t, restored)
			s.wantView("SELECT id FROM a", "REBUILD", "t.a")
			s.Exec("INSERT INTO a VALUES (2, '')")
			s.wantView("SELECT id FROM a", "INCREMENTAL", "")
		})
	}
}

func TestLogsOnAnotherServer(t *testing.T) {
	source, target := testkit.Private(t), testkit.Shared(t)
	target.Install("flexviews")
	cdc := source.StartCDC("--auto-changelog", "--log-host="+target.Server.Address(), "--log-user=root")
	writer, s := open(t, source), open(t, target)
	s.sync()
	writer.Exec(createA + "; INSERT INTO a VALUES (1, 'x')")
	s.sync()
	cdc.Kill()
	writer.Exec("ALTER TABLE a ADD n INT FIRST; UPDATE a SET n = 5; ALTER TABLE a ADD m INT FIRST")
	cdc.Start()
	s.wantGaps("a COLUMN m; a COLUMN n", 0)
	s.Want("1 1 x NULL; -1 1 x NULL; 1 1 x 5", "SELECT dml_type, id, v, n FROM flexviews."+s.Text("SELECT flexviews.get_mvlog('t', 'a')"))
	writer.Want("", "SHOW DATABASES LIKE 'flexviews'")

	from := s.sync()
	s.Exec("CALL flexviews.disable_mvlog('t', 'a')")
	s.sync()
	writer.Exec("DELETE FROM a")
	s.wantGaps("a ROWS", from)

	s.Exec("CALL flexviews.enable_mvlog('t', 'a'); CALL flexviews.create('t', 'mv', 'INCREMENTAL'); SET @mv = LAST_INSERT_ID()")
	s.Fails("another server", "CALL flexviews.add_table(@mv, 't', 'a', 'a', NULL)")
}
