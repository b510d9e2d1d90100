package capture_test

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"flexviews/internal/inspect"
	"flexviews/internal/testkit"
)

// wantCheck runs flexcdc check, and returns what it printed.
func wantCheck(t *testing.T, kit *testkit.Kit, code int, lines []string, flags ...string) string {
	t.Helper()
	check := testkit.Start(t, "flexcdc", append(append([]string{"check"}, kit.Server.LoginFlags()...), flags...)...)
	if got := check.Wait(); got != code {
		t.Fatalf("exit code %d, want %d:\n%s", got, code, check.Output())
	}
	wantText(t, check.Output(), lines...)
	return check.Output()
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	kit := testkit.Private(t, "--binlog-row-image=MINIMAL")
	_, err := testkit.Run(t, "", "flexcdc", kit.Server.LoginFlags()...)
	testkit.WantError(t, err, "there is no install in the schema flexviews", "exit status 3")
	wantCheck(t, kit, 3, []string{"FAIL  install in the schema flexviews", "fix: SET ", "binlog_row_image = FULL"})

	kit.Install("flexviews")
	_, err = testkit.Run(t, "", "flexcdc", kit.Server.LoginFlags()...)
	testkit.WantError(t, err, "binlog_row_image is MINIMAL and must be FULL", "exit status 3")
	kit.Session().Fails("binlog_row_image is MINIMAL", "CALL flexviews.current_uow(@uow)")
	kit.Session().Exec("SET GLOBAL binlog_row_image = FULL")
	wantCheck(t, kit, 0, []string{"ok    install in the schema flexviews"})
}

func TestBadUsage(t *testing.T) {
	for flags, message := range map[string]string{
		"--include=t.a": "need --auto-changelog", "--auto-changelog --exclude=orders": "SCHEMA.TABLE", "--retention=-1s": "negative",
	} {
		_, err := testkit.Run(t, "", "flexcdc", strings.Fields(flags)...)
		testkit.WantError(t, err, message, "exit status 2")
	}
}

// The account starts with nothing, and gets only the grants that flexcdc check prints.
func TestLeastPrivilege(t *testing.T) {
	kit := testkit.Private(t, withGTIDs()...)
	s := open(t, kit)
	s.Exec(by("SET GLOBAL sql_require_primary_key = ON", "SET GLOBAL innodb_force_primary_key = ON"))
	kit.Install("flexviews")
	s.Exec(`CREATE USER cdc@'127.0.0.1' IDENTIFIED BY 'secret'; CREATE TABLE top (id INT PRIMARY KEY);
		CREATE TABLE a (id INT PRIMARY KEY, top_id INT, FOREIGN KEY (top_id) REFERENCES top (id) ON DELETE CASCADE); CALL flexviews.create_mvlog('t', 'a')`)
	login := []string{"--user=cdc", "--password=secret"}
	grantAll := func(output string) {
		for _, fix := range regexp.MustCompile(`fix: (GRANT .*)`).FindAllStringSubmatch(output, -1) {
			s.Exec(fix[1])
		}
	}
	grantAll(wantCheck(t, kit, 3, []string{"FAIL  privileges to read the binlog", "FAIL  install"}, login...))
	s.Exec("REVOKE ALTER, CREATE TEMPORARY TABLES ON flexviews.* FROM cdc@'127.0.0.1'")
	grantAll(wantCheck(t, kit, 3, []string{"lacks ALTER, CREATE TEMPORARY TABLES\n"}, login...))
	grantAll(wantCheck(t, kit, 3, []string{"FAIL  table t.a"}, login...))

	// A parent that flexcdc may not read could have parents of its own, so no refresh is trusted until it may.
	kit.StartCDC(append(login, "--retention=0s")...)
	s.view("a", "id")
	s.Exec("INSERT INTO top VALUES (1); INSERT INTO a VALUES (1, 1)")
	s.wantUncapturable("SELECT id FROM a", "cannot read its definition")
	grantAll(wantCheck(t, kit, 3, []string{"FAIL  table t.top"}, login...))
	wantCheck(t, kit, 0, nil, login...)
	testkit.Eventually(t, "the gaps end", func() bool { return s.gapsAfter(s.sync()) == "" })
	s.Exec(refresh)

	s.Exec("ALTER TABLE a ADD mood ENUM('🌲') FIRST; XA START 'x'; INSERT INTO a VALUES ('🌲', 2, 1); XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'")
	s.wantView("SELECT id FROM a", "INCREMENTAL", "")
	s.Await("0", "SELECT COUNT(*) FROM "+s.logOf("a"))
	status, err := testkit.Run(t, "", "flexcdc", append(append([]string{"status"}, kit.Server.LoginFlags()...), login...)...)
	testkit.Must(t, err)
	wantText(t, status, "t.mv")
}

func TestStatus(t *testing.T) {
	kit, s := start(t)
	s.Exec(createA)
	s.view("a", "id")
	s.Exec("TRUNCATE a; INSERT INTO a VALUES (1, '')")
	s.wantView("SELECT id FROM a", "REBUILD", "TRUNCATE")
	args := append([]string{"status"}, kit.Server.LoginFlags()...)
	table, err := testkit.Run(t, "", "flexcdc", args...)
	testkit.Must(t, err)
	wantText(t, table, "running: flexcdc", "t.a", "mvlog_t_a_", "t.mv", "REBUILD", "TRUNCATE")

	kit.CDC.Stop()
	s.Await("0", "SELECT running FROM flexviews.cdc_status")
	text, err := testkit.Run(t, "", "flexcdc", append(args, "--json")...)
	testkit.Must(t, err)
	var status inspect.Status
	testkit.Must(t, json.Unmarshal([]byte(text), &status))
	if status.Running || status.LastUOWID != 2 || status.BinlogPosition == 0 || status.Logs[0].HeadUOWID != 2 || status.Logs[0].Bytes == 0 ||
		*status.Views[0].RefreshedToUOWID != 2 {
		t.Fatalf("status is %s", text)
	}
}

func TestMetricsAndHealth(t *testing.T) {
	kit, s := startPrivate(t)
	kit.CDC.Args = append(kit.CDC.Args, "--listen=127.0.0.1:0", "--json")
	kit.CDC.Start()
	kit.CDC.AwaitLog(`"msg":"listening"`)
	address := regexp.MustCompile(`"address":"([^"]+)"`).FindStringSubmatch(kit.CDC.Log())[1]
	get := func(path string) string {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
		testkit.Must(t, err)
		response, err := http.DefaultClient.Do(request)
		testkit.Must(t, err)
		body, err := io.ReadAll(response.Body)
		testkit.Must(t, err)
		testkit.Must(t, response.Body.Close())
		return response.Status + " " + string(body)
	}
	await := func(path, part string) {
		testkit.Eventually(t, path+" shows "+part, func() bool { return strings.Contains(get(path), part) })
	}
	logAB(s)
	s.Exec("INSERT INTO a VALUES (1, ''), (2, ''); TRUNCATE b")
	await("/metrics", "flexcdc_transactions_total 2\n")
	wantText(t, get("/metrics"), "flexcdc_rows_total 2\n", "flexcdc_gaps_total 1\n", "flexcdc_uow_id 2\n", "flexcdc_healthy 1\n")
	wantText(t, get("/healthz"), "200 OK capturing")

	kit.Server.Crash()
	await("/healthz", "503 Service Unavailable failing")
	testkit.Must(t, kit.Server.Restart(t.Context()))
	await("/healthz", "200 OK capturing")
}

func TestInstallingAgainWhileRunning(t *testing.T) {
	kit, s := start(t)
	logAB(s)
	stop := writing(kit, t)
	kit.Install("flexviews")
	s.wantEachOnce("a", stop())

	s.Exec("DROP DATABASE flexviews")
	kit.Install("flexviews")
	s.Exec("DELETE FROM a")
	s.sync()
	s.log("a")
	s.Exec("INSERT INTO a VALUES (1, '')")
	s.wantEachOnce("a", 1)
}

func TestNewerCatalogIsRefused(t *testing.T) {
	kit, s := start(t)
	s.sync()
	s.Exec("UPDATE flexviews.catalog_format SET version = version + 1")
	for range 2 { // while it runs, then at its start
		if code := kit.CDC.Wait(); code != 3 {
			t.Fatalf("exit code %d", code)
		}
		kit.CDC.Start()
	}
	wantText(t, kit.CDC.Log(), "newer than this flexcdc")
}
