package views_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"flexviews/internal/testkit"
)

// example matches a block of SQL, and the block of output after it if there is one.
var example = regexp.MustCompile("(?s)```sql\n(.*?)```(?:\n\n```text\n(.*?)```)?")

func TestTheManualsSQLRunsAndPrintsWhatItShows(t *testing.T) {
	kit := testkit.New(t)
	var compared int
	for _, page := range []string{"../../docs/tutorial.md", "../../README.md"} {
		text, err := os.ReadFile(page)
		testkit.Must(t, err)
		for _, block := range example.FindAllStringSubmatch(string(text), -1) {
			script, want := block[1], block[2]
			switch {
			case strings.HasPrefix(script, "CREATE MATERIALIZED VIEW"):
				kit.Convert(script, "--database=shop")
			case strings.HasPrefix(script, "CREATE DATABASE"):
				kit.Client(script)
			default:
				if got := kit.Client(script, "--table", "--column-names", "shop"); want != "" && got != want {
					t.Errorf("%s:\n%s\nprints\n%s\nnot\n%s", page, script, got, want)
				}
				compared += min(len(want), 1)
			}
		}
	}
	if compared < 5 {
		t.Errorf("only %d outputs were found in the manual", compared)
	}
	kit.Session().Want("3", "SELECT COUNT(*) FROM shop.spending")
}
