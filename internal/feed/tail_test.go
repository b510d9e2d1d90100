package feed_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"flexviews/internal/cli"
	"flexviews/internal/testkit"
)

type message struct {
	UOW        int64           `json:"uow_id"`
	GSN        int64           `json:"gsn"`
	CommitTime time.Time       `json:"commit_time"`
	Sign       int             `json:"dml_type"`
	Snapshot   bool            `json:"snapshot"`
	Gap        string          `json:"gap"`
	Row        json.RawMessage `json:"row"`
}

// parse reads the complete lines.
func parse(t *testing.T, lines string) (messages []message) {
	t.Helper()
	for line := range strings.Lines(lines[:strings.LastIndex(lines, "\n")+1]) {
		var m message
		testkit.Must(t, json.Unmarshal([]byte(line), &m))
		messages = append(messages, m)
	}
	return messages
}

// replay returns the rows that a feed adds up to, sorted. Deleting a row that is not there fails the test.
func replay(t *testing.T, messages []message) (rows []string) {
	t.Helper()
	counts := map[string]int{}
	for _, m := range messages {
		if counts[string(m.Row)] += m.Sign; counts[string(m.Row)] < 0 || m.Gap != "" {
			t.Fatalf("%s cannot be replayed: %+v", m.Row, m)
		}
	}
	for _, row := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, slices.Repeat([]string{row}, counts[row])...)
	}
	return rows
}

// contents returns the rows of a table with the integer columns k and v, as a feed writes them.
func contents(s *testkit.Session, table string) []string {
	return slices.Sorted(slices.Values(s.Column(`SELECT CONCAT('{"k":', k, ',"v":', v, '}') FROM ` + table)))
}

func tailOnce(t *testing.T, kit *testkit.Kit, args ...string) (string, error) {
	t.Helper()
	return testkit.Run(t, "", "flexcdc", slices.Concat([]string{"tail", "--once"}, kit.Server.LoginFlags(), args)...)
}

func startTail(t *testing.T, kit *testkit.Kit, args ...string) *testkit.Program {
	t.Helper()
	tail := testkit.Start(t, "flexcdc", slices.Concat([]string{"tail"}, kit.Server.LoginFlags(), args)...)
	tail.AwaitLog("following")
	return tail
}

func awaitReplay(t *testing.T, tail *testkit.Program, want []string) {
	t.Helper()
	testkit.Eventually(t, "the feed adds up to the rows", func() bool { return slices.Equal(replay(t, parse(t, tail.Output())), want) })
}

const refresh = "CALL flexviews.refresh(flexviews.get_id('t', 'mv'), 'BOTH', NULL)"

// withView makes the table a, and the view mv that sums it by the last digit of its key.
func withView(kit *testkit.Kit) *testkit.Session {
	s := kit.Session()
	s.Exec("CREATE TABLE a (k INT PRIMARY KEY, v INT NOT NULL); INSERT INTO a VALUES (1, 10), (2, 20), (11, 5)")
	kit.Convert("CREATE MATERIALIZED VIEW mv AS SELECT a.k % 10 AS k, CAST(SUM(a.v) AS SIGNED) AS v FROM a GROUP BY a.k % 10;")
	return s
}

func TestSnapshotsUnderWritesReplayToTheirSubjects(t *testing.T) {
	kit := testkit.New(t)
	s := withView(kit)
	s.Exec("INSERT INTO a WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 109) SELECT 100 + x.i * 110 + y.i, 1 FROM n x, n y")
	random := rand.New(rand.NewPCG(7, 7))
	var running sync.WaitGroup
	stop := make(chan struct{})
	halt := sync.OnceFunc(func() { close(stop); running.Wait() })
	defer halt()
	repeat := func(session *testkit.Session, statement func(n int) string) {
		running.Go(func() {
			for n := 0; ; n++ {
				select {
				case <-stop:
					return
				default:
				}
				if err := session.Try(statement(n)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	repeat(kit.Session(), func(n int) string {
		return fmt.Sprintf([]string{"REPLACE INTO a VALUES (%d, %d)", "DELETE FROM a WHERE k = %d AND v <> %d", "UPDATE IGNORE a SET k = %d WHERE k = %d"}[n%3], random.IntN(60), random.IntN(60))
	})
	repeat(kit.Session(), func(n int) string {
		return strings.Replace(refresh, "BOTH", []string{"BOTH", "BOTH", "COMPLETE"}[n%3], 1)
	})

	subjects := []string{"a", "mv", "a", "mv"}
	var tails []*testkit.Program
	for _, subject := range subjects {
		tails = append(tails, startTail(t, kit, "--snapshot", "t."+subject))
	}
	halt()
	s.Exec("UPDATE a SET v = v + 1; " + refresh)
	for i, tail := range tails {
		awaitReplay(t, tail, contents(s, subjects[i]))
		if code := tail.Stop(); code != cli.ExitDone {
			t.Fatalf("SIGTERM gave the exit code %d", code)
		}
	}
}

func TestAFeedOutlastsRebuildsAndTheLossOfItsServer(t *testing.T) {
	kit := testkit.Private(t)
	kit.Install("flexviews")
	kit.StartCDC()
	s := withView(kit)
	tail := startTail(t, kit, "--snapshot", "t.mv")
	s.Exec("TRUNCATE a; INSERT INTO a VALUES (3, 1); " + refresh)
	awaitReplay(t, tail, []string{`{"k":3,"v":1}`})
	kit.Server.Crash()
	tail.AwaitLog("tried again")
	testkit.Must(t, kit.Server.Restart(t.Context()))
	s = kit.Session()
	s.Await("1", "SELECT running FROM flexviews.cdc_status")
	s.Exec("INSERT INTO a VALUES (13, 2), (4, 4); " + refresh)
	awaitReplay(t, tail, []string{`{"k":3,"v":3}`, `{"k":4,"v":4}`})
	s.Exec("CALL flexviews.drop(flexviews.get_id('t', 'mv'))")
	if code := tail.Wait(); code != cli.ExitNeedsOperator || !strings.Contains(tail.Log(), "has been dropped") {
		t.Fatalf("exit code %d", code)
	}
}

func TestWhereAFeedStarts(t *testing.T) {
	kit := testkit.New(t)
	s := withView(kit)
	s.Exec("INSERT INTO a VALUES (3, 30); CALL flexviews.current_uow(@first); " + refresh)
	first := s.Text("SELECT @first")
	live := startTail(t, kit, "t.a")
	before := time.Now().Add(-2 * time.Second)
	s.Exec("UPDATE a SET v = 31 WHERE k = 3; TRUNCATE a; INSERT INTO a VALUES (4, 40)")
	output, err := tailOnce(t, kit, "--from="+first, "t.a")
	testkit.Must(t, err)
	var got []string
	for _, m := range parse(t, output) {
		if got = append(got, fmt.Sprint(m.Sign, " ", string(m.Row), strings.Contains(m.Gap, "TRUNCATE"))); m.Gap == "" && m.CommitTime.Before(before) {
			t.Errorf("the commit time is %v", m.CommitTime)
		}
	}
	if want := []string{`-1 {"k":3,"v":30}false`, `1 {"k":3,"v":31}false`, "0 true", `1 {"k":4,"v":40}false`}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	testkit.Eventually(t, "the tail from now has the same lines", func() bool { return live.Output() == output })

	s.Exec(refresh + "; CALL flexviews.purge_logs(0)")
	for _, subject := range []string{"t.a", "t.mv"} {
		_, err = tailOnce(t, kit, "--from=0", subject)
		if testkit.WantError(t, err, "purged", subject); testkit.ExitCode(err) != cli.ExitNeedsOperator {
			t.Fatal(err)
		}
	}
	s.Exec("INSERT INTO a VALUES (5, 50)") // the tail that had caught up lost nothing to the purge
	testkit.Eventually(t, "the tail goes on", func() bool { return strings.Contains(live.Output(), `"v":50`) })
}

func TestAStoredPositionIsLostOnlyWithRowsAfterIt(t *testing.T) {
	kit := testkit.New(t)
	s := withView(kit)
	step := func(v int) {
		s.Exec("UPDATE flexviews."+s.Text("SELECT flexviews.get_mvlog('t', 'mv')")+" SET fv$written_at = '2000-01-01'; UPDATE a SET v = ? WHERE k = 2; "+refresh, v)
	}
	var all string
	for v := range 4 { // each step trims what the one before wrote, which has been read
		output, err := tailOnce(t, kit, "--snapshot", "--position=p", "t.mv")
		testkit.Must(t, err)
		if all += output; !slices.Equal(replay(t, parse(t, all)), contents(s, "mv")) {
			t.Fatalf("the runs together printed:\n%s", all)
		}
		step(v)
	}
	step(9)
	_, err := tailOnce(t, kit, "--position=p", "t.mv")
	testkit.WantError(t, err, "purged")
}

func TestValuesStayExact(t *testing.T) {
	kit := testkit.New(t)
	s := kit.Session()
	s.Exec("CREATE TABLE `x.y` (id BIGINT UNSIGNED PRIMARY KEY, n BIGINT, z INT(5) ZEROFILL, d DECIMAL(65,30), f FLOAT, g DOUBLE, b BIT(64), bin VARBINARY(4)," +
		"`s\"` TEXT CHARSET latin1, e TEXT COLLATE utf8mb4_bin, at TIMESTAMP(3) NULL, day DATE, y YEAR, uow_id INT, hidden INT INVISIBLE DEFAULT 7, j JSON)")
	s.Exec("CALL flexviews.create_mvlog('t', 'x.y'); SET time_zone = '+02:00', sql_mode = ''")
	s.Exec("INSERT INTO `x.y` VALUES (18446744073709551615, -9223372036854775808, 7, 12345678901234567890123456789012345.000000000000000000000000000001, " +
		`1.2345678, 1e300, 18446744073709551615, X'00FF', 'é"\n', '🌲', '2020-01-01 02:00:00.5', '0000-00-00', 0, NULL, '[1]')`)
	const want = `{"id":18446744073709551615,"n":-9223372036854775808,"z":7,"d":"12345678901234567890123456789012345.000000000000000000000000000001",` +
		`"f":1.2345678,"g":1e+300,"b":18446744073709551615,"bin":"AP8=","s\"":"é\"\n","e":"🌲","at":"2020-01-01 00:00:00.500","day":"0000-00-00",` +
		`"y":0,"uow_id":null,"hidden":7,"j":"[1]"}`
	for _, start := range []string{"--from=0", "--snapshot"} {
		output, err := tailOnce(t, kit, start, "t.`x.y`")
		testkit.Must(t, err)
		if got := replay(t, parse(t, output)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s\n got %s\nwant %s", start, got, want)
		}
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	kit := testkit.New(t)
	s := withView(kit)
	s.Exec("CALL flexviews.disable(flexviews.get_id('t', 'mv')); CALL flexviews.disable_mvlog('t', 'a')")
	for args, want := range map[string]string{
		"t.missing":               "neither a view nor a table with a change log",
		"t.mv":                    "not enabled",
		"t.a":                     "switched off",
		"a":                       "SCHEMA.NAME",
		"--from=-5 t.a":           "negative",
		"--from=1 --snapshot t.a": "exclude each other",
		"--topic=x t.a":           "need each other",
		"--schema=elsewhere t.a":  "elsewhere",
	} {
		_, err := tailOnce(t, kit, strings.Fields(args)...)
		testkit.WantError(t, err, want)
	}
}
