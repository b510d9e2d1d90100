package testkit

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var sectionHeader = regexp.MustCompile(`(?m)^--- (\S+) *(.*)$`)

// section is one part of a .case file. docs/development.md describes the format.
type section struct{ name, argument, body string }

// RunCases plays each .case file that matches a pattern as a subtest, on a fresh install.
func RunCases(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no case matches %s (%v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".case"), func(t *testing.T) {
			text, err := os.ReadFile(path)
			Must(t, err)
			playCase(t, splitSections(string(text)))
		})
	}
}

func splitSections(text string) []section {
	bodies := sectionHeader.Split(text, -1)
	var sections []section
	for i, header := range sectionHeader.FindAllStringSubmatch(text, -1) {
		sections = append(sections, section{header[1], strings.TrimSpace(header[2]), bodies[i+1]})
	}
	return sections
}

func playCase(t *testing.T, sections []section) {
	var setup, calls, query string
	var steps []string
	mayRebuild := false
	for _, s := range sections {
		switch s.name {
		case "only":
			if !strings.HasPrefix(string(Kind()), s.argument) {
				t.Skipf("the case is about a feature of %s", s.argument)
			}
		case "may-rebuild":
			mayRebuild = true
		case "setup":
			setup = s.body
		case "api":
			calls = s.body
		case "select":
			query = strings.TrimRight(s.body, "; \r\n")
		case "step":
			steps = append(steps, s.body)
		default:
			t.Fatalf("unknown section %q", s.name)
		}
	}
	kit := New(t)
	writer, admin := kit.Session(), kit.Session()
	writer.Script(setup)
	if calls == "" {
		kit.Convert("CREATE MATERIALIZED VIEW mv AS" + query + ";")
	} else {
		defineByCalls(admin, calls)
	}
	admin.Equal("mv", query)
	for i, step := range steps {
		t.Logf("step %d", i+1)
		writer.Script(step)
		admin.Exec("CALL flexviews.refresh(flexviews.get_id(?, 'mv'), 'BOTH', NULL)", Database)
		admin.Equal("mv", query)
		status := admin.Text("SELECT last_method, last_reason FROM flexviews.mview_status WHERE mview_schema = ? AND mview_name = 'mv'", Database)
		if !mayRebuild && !strings.HasPrefix(status, "INCREMENTAL") {
			t.Fatalf("the rows are right, but the refresh was not incremental: %s", status)
		}
	}
}

func defineByCalls(admin *Session, calls string) {
	for _, table := range admin.Column("SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'VIEW'", Database) {
		admin.Exec("CALL flexviews.create_mvlog(?, ?)", Database, table)
	}
	admin.Exec("CALL flexviews.create(?, 'mv', 'INCREMENTAL'); SET @mv = LAST_INSERT_ID()", Database)
	admin.Script(calls)
	admin.Exec("CALL flexviews.enable(@mv)")
}
