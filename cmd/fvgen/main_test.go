package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/cli"
	"flexviews/internal/testkit"
)

func TestExitCodesAndMessages(t *testing.T) {
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"--help", cli.ExitDone, "rewrite"},
		{"rewrite -h", cli.ExitDone, "Examples:"},
		{"--version", cli.ExitDone, "fvgen "},
		{"--schema=mv_meta", cli.ExitDone, "`mv_meta`.`current_uow`"},
		{"rewrite --schema=x", cli.ExitDone, "CALL `x`.enable(1)"},
		{"rewrite --schema=x missing.sql", cli.ExitFailed, "missing.sql"},
		{"rewrite", cli.ExitUsage, "--schema"},
		{"--schema=mysql", cli.ExitUsage, "the server's own"},
		{"--shema=x", cli.ExitUsage, "unknown flag"},
		{"rewirte", cli.ExitUsage, "unknown command"},
		{"go --package=a-b", cli.ExitUsage, "not a Go package name"},
		{"-phunter2", cli.ExitUsage, "unknown flag: -p"},
		{"convert --no-defaults -p hunter2", cli.ExitUsage, "--password=VALUE"},
		{"go --package=a --no-defaults --password hunter2", cli.ExitUsage, "--password=VALUE"},
		{"go --package=a --no-defaults -phunter2 -S missing.sock", cli.ExitFailed, "missing.sock"},
	} {
		output, err := testkit.Run(t, "CALL flexviews.enable(1)", "fvgen", strings.Fields(c.args)...)
		if err != nil {
			output = err.Error()
		}
		if code := testkit.ExitCode(err); code != c.code || !strings.Contains(output, c.want) || strings.Contains(output, "hunter2") {
			t.Errorf("fvgen %s: exit code %d, want %d and %q in: %.300s", c.args, code, c.code, c.want, output)
		}
	}
}

func TestAFailedRewriteInPlaceKeepsTheFile(t *testing.T) {
	const script = "CALL flexviews.enable(1); SELECT 'unclosed"
	path := filepath.Join(t.TempDir(), "views.sql")
	testkit.Must(t, os.WriteFile(path, []byte(script), 0o600))
	_, err := testkit.Run(t, "", "fvgen", "rewrite", "--schema=x", "-o", path, path)
	testkit.WantError(t, err, "line 1")
	if after, _ := os.ReadFile(path); string(after) != script {
		t.Fatalf("the file now holds %q", after)
	}
}
