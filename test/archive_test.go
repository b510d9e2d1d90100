//go:build archive

package test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

// TestTheMainJobRunsFromTheArchive uses nothing of the checkout but what make dist has built. make check-dist runs both.
func TestTheMainJobRunsFromTheArchive(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		testkit.Must(t, err)
		return string(text)
	}
	run := func(stdin string, command ...string) string {
		output, err := testserver.Output(exec.CommandContext(t.Context(), command[0], command[1:]...), stdin)
		testkit.Must(t, err)
		return output
	}
	archives, _ := filepath.Glob(fmt.Sprintf("../dist/flexviews_*_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH))
	if len(archives) != 1 {
		t.Fatalf("want one archive for this machine, found %q", archives)
	}
	name, archive := filepath.Base(archives[0]), read(archives[0])
	if line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(archive)), name); !strings.Contains(read("../dist/SHA256SUMS"), line) {
		t.Fatalf("SHA256SUMS lacks %s", line)
	}
	t.Chdir(t.TempDir())
	run(archive, "tar", "-xzf", "-")
	t.Chdir(strings.TrimSuffix(name, ".tar.gz"))
	if version := run("", "./flexcdc", "--version"); !strings.Contains(version, strings.Split(name, "_")[1]) {
		t.Fatalf("%s holds %s", name, version)
	}
	if run("", "./fvgen") != read("install.sql") || !strings.Contains(read("flexcdc.service"), "flexcdc.cnf") {
		t.Fatal("install.sql or flexcdc.service does not fit the rest of the archive")
	}

	kit := testkit.Shared(t)
	s := kit.Session()
	kit.Client(read("install.sql"))
	s.Exec("CREATE USER flexcdc@'127.0.0.1' IDENTIFIED BY 'change me'; GRANT ALL ON *.* TO flexcdc@'127.0.0.1'")
	defer s.Exec("DROP USER flexcdc@'127.0.0.1'")
	cmd := exec.Command("./flexcdc", "--defaults-file=flexcdc.cnf", "--host="+kit.Server.Address())
	cmd.Stderr = t.Output()
	cdc, err := testserver.StartProcess(cmd)
	testkit.Must(t, err)
	defer cdc.Kill()

	sampleTable(s)
	kit.Client(run("CREATE MATERIALIZED VIEW mv AS "+totals+";", "./fvgen", "convert", "--database=t"))
	s.Exec("DELETE FROM a WHERE v = 10; CALL flexviews.refresh(flexviews.get_id('t', 'mv'), 'BOTH', NULL)")
	s.Equal("mv", totals)
	s.Want("INCREMENTAL", "SELECT last_method FROM flexviews.mview_status")

	cdc.Kill()
	kit.Client(read("uninstall.sql"))
	s.Want("a", "SELECT table_name FROM information_schema.tables WHERE table_schema IN ('t', 'flexviews')")
}
