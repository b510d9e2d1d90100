package testserver_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

func TestCommitsSurviveACrashAndCloseLeavesNothing(t *testing.T) {
	kit := testkit.Private(t, "--max-connections=77")
	kit.Session().Exec("CREATE TABLE a (id INT PRIMARY KEY); INSERT INTO a VALUES (1), (2)")
	kit.Server.Crash()
	testkit.Must(t, kit.Server.Restart(t.Context()))
	kit.Session().Want("2 77 ROW", "SELECT COUNT(*), @@max_connections, @@binlog_format FROM a")

	kit.Server.Close()
	if _, err := os.Stat(kit.Server.Dir); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("the server's directory is still there: %v", err)
	}
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	_, err := testserver.Start(t.Context(), testserver.Options{Flags: []string{"--no-such-flag"}})
	testkit.WantError(t, err, "did not start", "no-such-flag")
	_, err = testserver.Start(t.Context(), testserver.Options{Kind: "postgres"})
	testkit.WantError(t, err, "postgres", "mysql-8.4")
}
