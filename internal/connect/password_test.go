package connect_test

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

func TestThePasswordIsAskedForWithoutEcho(t *testing.T) {
	kit := testkit.Shared(t)
	kit.Install("flexviews")
	s := kit.Session()
	s.Exec("CREATE USER asked@'127.0.0.1' IDENTIFIED BY 'hünter 2'; GRANT SELECT ON flexviews.* TO asked@'127.0.0.1'")
	defer s.Exec("DROP USER asked@'127.0.0.1'")
	command := func() *exec.Cmd {
		args := append([]string{"go", "--package=views"}, append(kit.Server.LoginFlags(), "-uasked", "-p")...)
		return exec.CommandContext(t.Context(), testkit.Binary(t, "fvgen"), args...)
	}

	cmd := command()
	terminal, err := pty.Start(cmd)
	testkit.Must(t, err)
	defer terminal.Close()
	screen := bufio.NewReader(terminal)
	prompt, err := screen.ReadString(':')
	testkit.Must(t, err)
	_, err = terminal.WriteString("hünter 2\r")
	testkit.Must(t, err)
	rest, _ := io.ReadAll(screen) // ends with an error when the program closes the terminal
	if err := cmd.Wait(); err != nil || prompt != "Enter password:" || strings.Contains(string(rest), "hünter") {
		t.Fatalf("%v; the screen shows %s%.300s", err, prompt, rest)
	}

	cmd = command()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	_, err = testserver.Output(cmd, "")
	testkit.WantError(t, err, "no terminal")
}
