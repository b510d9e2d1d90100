package connect_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func optionFile(t *testing.T, text string) string {
	t.Helper()
	return "--defaults-file=" + write(t, filepath.Join(t.TempDir(), "my.cnf"), text)
}

// resolve reads a command line as flexcdc does. It connects to nothing.
func resolve(t *testing.T, args ...string) (connect.Endpoints, error) {
	t.Helper()
	flags := cli.NewFlags("")
	login := connect.AddFlags(flags.FlagSet)
	if err := flags.Parse(args, 0); err != nil {
		return nil, err
	}
	if err := login.ReadOptionFiles("flexcdc"); err != nil {
		return nil, err
	}
	return login.Endpoints(t.Context())
}

func TestOptionFilesMeanWhatTheyMeanToTheClient(t *testing.T) {
	printDefaults := testkit.Shared(t).Server.Tool("my_print_defaults")
	dir := t.TempDir()
	write(t, filepath.Join(dir, "conf.d", "b.cnf"), "[client]\npassword=second\n")
	write(t, filepath.Join(dir, "conf.d", "a.cnf"), "[client]\npassword=first\n")
	write(t, filepath.Join(dir, "conf.d", "c.cnf.bak"), "[client]\npassword=old\n")
	for _, lines := range []string{
		"password=plain", "  password  =  two words  ", "password=", `password=""`, "password=a=b", "password=a;b", "password=pässwörd",
		"password=ab#cd", "password = ab # comment", `password="ab#cd"`, `password='ab#cd' # it's a comment`, `password=" ab "`,
		`password="a'b"`, `password=a"b#c`, `password="ab'`, `password="a\"#b"`, `password=a"b"c`, `password="`,
		`password=a\sb\tc\\d\qe\`, `password=C:\new\x`, `password='a\\' # b`, `password=\"a\"`,
		"password=one\r\nno-auto-rehash\r\n;password=two\r\n#password=three\r",
		"password=one\n[mysqld]\npassword=two\nskip-networking", "password=one\n[FlexCDC] # ours\npassword=two\n[client]\nuser=u",
		"password=one\n!includedir " + dir + "/conf.d\r", "!include " + dir + "/conf.d/a.cnf", "!includedir " + dir + "/conf.d/\npassword=last",
	} {
		file := optionFile(t, "# a comment\n\n[client]\n"+lines+"\n")
		args := []string{file, "client", "flexcdc"}
		if !testkit.MariaDB() {
			args = append(args, "--show")
		}
		printed, err := testserver.Output(exec.CommandContext(t.Context(), printDefaults, args...), "")
		testkit.Must(t, err)
		const flag = "--password="
		want, _, _ := strings.Cut((printed + "--")[strings.LastIndex(printed, flag)+len(flag):], "\n--")
		endpoints, err := resolve(t, file)
		testkit.Must(t, err)
		if got := endpoints[0].Password; got != want {
			t.Errorf("%q: got %q, but the client reads %q", lines, got, want)
		}
	}
}

func TestWhereTheFlagsLead(t *testing.T) {
	for _, name := range []string{"MYSQL_HOST", "MYSQL_TCP_PORT", "MYSQL_UNIX_PORT"} {
		t.Setenv(name, "")
	}
	t.Setenv("MYSQL_PWD", "env")
	for _, c := range []struct{ args, file, want string }{
		{"-h a -P 1 -u u -ps", "", "[a:1] u s"},
		{"-ha,b:2,[::1]:3,::1 -uu --password=", "", "[a:3306 b:2 [::1]:3 [::1]:3306] u "},
		{"-uu -S /s", "", "[/s] u env"},
		{"-uu -P 7", "socket=/s", "[localhost:7] u env"},
		{"-uu", "socket=/s\nport=7", "[/s] u env"},
		{"-uu", "socket=/s\nport=7\nprotocol=tcp", "[localhost:7] u env"},
		{"-uu -h 127.0.0.1", "socket=/s\nuser=other\npassword=f\ndefault-character-set=utf8", "[127.0.0.1:3306] u f"},
		{"-ps", "password\nhost=a\n[flexcdc]\nloose_user=u\nloose-later=1", "[a:3306] u s"},
	} {
		endpoints, err := resolve(t, append(strings.Fields(c.args), optionFile(t, "\uFEFF[client]\n"+c.file))...)
		testkit.Must(t, err)
		if got := fmt.Sprint(endpoints, " ", endpoints[0].User, " ", endpoints[0].Password); got != c.want {
			t.Errorf("%s with %q: got %q, want %q", c.args, c.file, got, c.want)
		}
	}
}

func TestTheHomeFileHasTheLastWord(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	write(t, filepath.Join(home, ".my.cnf"), "[client]\nuser=home\n")
	extra := write(t, filepath.Join(home, "extra.cnf"), "[client]\nuser=extra\npassword=extra\n")
	endpoints, err := resolve(t, "--defaults-extra-file="+extra)
	testkit.Must(t, err)
	if e := endpoints[0]; e.User != "home" || e.Password != "extra" {
		t.Fatalf("got %s and %s", e.User, e.Password)
	}
}

func TestBadOptionsAreNamedButNeverQuoted(t *testing.T) {
	loop := filepath.Join(t.TempDir(), "loop.cnf")
	write(t, loop, "!include "+loop)
	for text, want := range map[string]string{
		"password=hunter2":             "line 1: an option comes before any group",
		"[client\npassword=hunter2":    "line 1: the group's name has no closing ]",
		"[flexcdc]\n\npasword=hunter2": "line 3: [flexcdc] has an unknown option",
		"[client]\nhost":               "line 2: host: a value is needed",
		"[client]\nhost=a\nport=x":     "want a number",
		"[client]\nhost=a,,b":          "empty name",
		"[client]\nssl-mode=strict":    "want DISABLED",
		"!include " + loop:             "nested more than 10 deep",
		strings.Repeat("#\n", 1<<20):   "larger than",
	} {
		_, err := resolve(t, optionFile(t, text))
		testkit.WantError(t, err, want)
		if strings.Contains(err.Error(), "hunter2") || cli.ExitCode(err) != cli.ExitUsage {
			t.Errorf("exit code %d: %v", cli.ExitCode(err), err)
		}
	}
	_, err := resolve(t, "--defaults-file="+loop+".missing")
	testkit.WantError(t, err, "loop.cnf.missing")
}
