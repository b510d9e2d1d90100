package test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/render"
	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
	schemaname "flexviews/schema-name-rewrite"
)

var writeDump = flag.Bool("write-dump", false, "write the dump of the current catalog format first")

// dumpedViews are in every dump, over the table of sampleTable.
var dumpedViews = []struct{ name, clauses, query string }{
	{"totals", "SETTINGS feed = 1", totals},
	{"stacked", "", "SELECT MAX(x.total) AS best FROM t.totals x"},
	{"pairs", "", "SELECT l.id, r.v FROM t.a l LEFT JOIN t.a r ON r.id = l.k + 2"},
	{"helped", "", "SELECT COUNT(*) AS n FROM (SELECT DISTINCT a.v FROM t.a) d"},
	{"whole", "REFRESH COMPLETE", "SELECT id, RANK() OVER (ORDER BY v) AS place FROM t.a"},
}

// dumpLiveInstall returns mysqldump's copy of an install whose views have computed changes and unread log rows waiting.
func dumpLiveInstall(t *testing.T) string {
	t.Helper()
	kit := testkit.New(t)
	s := kit.Session()
	sampleTable(s)
	for _, v := range dumpedViews {
		kit.Convert(fmt.Sprintf("CREATE MATERIALIZED VIEW %s %s AS %s;", v.name, v.clauses, v.query))
	}
	s.Exec(`INSERT INTO a (k, v) VALUES (3, 7); CALL flexviews.refresh(flexviews.get_id('t', 'pairs'), 'COMPUTE', NULL);
		DELETE FROM a WHERE v = 10; CALL flexviews.current_uow(@uow)`)
	args := append(kit.Server.LoginFlags(), "--single-transaction", "--routines", "--skip-comments", "--hex-blob", "--databases", "flexviews", testkit.Database)
	if !testkit.MariaDB() {
		args = append(args, "--set-gtid-purged=OFF")
	}
	dump, err := testserver.Output(exec.CommandContext(t.Context(), kit.Server.Tool("mysqldump"), args...), "")
	testkit.Must(t, err)
	return dump
}

func TestTheScriptUpgradesADumpOfEveryFormat(t *testing.T) {
	family, _, _ := strings.Cut(string(testkit.Kind()), "-")
	path := func(format int) string {
		return filepath.Join("testdata", fmt.Sprintf("format-%d-%s.sql.gz", format, family))
	}
	if *writeDump {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := io.WriteString(packer, dumpLiveInstall(t))
		testkit.Must(t, err)
		testkit.Must(t, packer.Close())
		testkit.Must(t, os.WriteFile(path(render.CatalogFormat), packed.Bytes(), 0o644))
	}
	for format := 1; format <= render.CatalogFormat; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) { upgrade(t, path(format)) })
	}
}

func upgrade(t *testing.T, path string) {
	packed, err := os.ReadFile(path)
	testkit.Must(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	testkit.Must(t, err)
	dump, err := io.ReadAll(unpacker)
	testkit.Must(t, err)

	kit := testkit.Private(t)
	kit.Client(string(dump))
	kit.StartCDC()
	kit.Install(schemaname.Default)
	kit.Install("fresh")
	s := kit.Session()
	s.Exec("CREATE TEMPORARY TABLE upgraded " + catalogOf("flexviews"))
	if err := s.Diff("upgraded", catalogOf("fresh")); err != nil {
		t.Fatalf("the script must migrate what has changed and drop the routines that are gone; see docs/development.md\n%v", err)
	}
	for _, change := range []string{"INSERT INTO a (k, v) VALUES (2, 1)", "UPDATE a SET v = v + 1, k = 1 WHERE k = 2"} {
		s.Exec(change + "; CALL flexviews.refresh_all('AUTO', NULL)")
		for _, v := range dumpedViews {
			s.Equal(v.name, v.query)
		}
	}
	s.Want("INCREMENTAL", "SELECT DISTINCT last_method FROM flexviews.mview_status WHERE refresh_type = 'INCREMENTAL'")
}

// catalogOf returns a query for a schema's routines, and its columns in the tables that a fresh install has.
func catalogOf(schema string) string {
	return fmt.Sprintf(`SELECT CONCAT(routine_type, ' ', routine_name) AS object FROM information_schema.routines WHERE routine_schema = '%[1]s'
		UNION ALL SELECT CONCAT_WS(' ', table_name, column_name, column_type) FROM information_schema.columns WHERE table_schema = '%[1]s'
		AND table_name IN (SELECT table_name FROM information_schema.tables WHERE table_schema = 'fresh' AND table_type = 'BASE TABLE')`, schema)
}
