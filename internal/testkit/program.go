package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"flexviews/internal/testserver"
)

// Program is one of our programs in the background. It is killed when the test ends, and a failed test shows its log.
type Program struct {
	*testserver.Process          // the latest run
	Args                []string // Start reads them again

	t         testing.TB
	name, dir string
}

// StartCDC starts flexcdc as root on the kit's server; the flags may override that. It does not wait for anything.
func (k *Kit) StartCDC(flags ...string) *Program {
	k.t.Helper()
	return Start(k.t, "flexcdc", append(k.Server.LoginFlags(), flags...)...)
}

// Start starts fvgen or flexcdc with exactly these arguments.
func Start(t testing.TB, name string, args ...string) *Program {
	t.Helper()
	p := &Program{Args: args, t: t, name: name, dir: t.TempDir()}
	p.Start()
	t.Cleanup(func() {
		p.Kill()
		if log := p.Log(); t.Failed() {
			t.Logf("the end of %s's log:\n%s", name, log[max(0, len(log)-4000):])
		}
	})
	return p
}

// Start starts the program again, after killing it if it is running.
func (p *Program) Start() {
	p.t.Helper()
	if p.Process != nil {
		p.Kill()
	}
	cmd := exec.Command(Binary(p.t, p.name), p.Args...)
	stdout, stderr := p.open("stdout"), p.open("stderr")
	defer stdout.Close()
	defer stderr.Close()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	process, err := testserver.StartProcess(cmd)
	Must(p.t, err)
	p.Process = process
}

// Stop sends SIGTERM and returns the exit code.
func (p *Program) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Wait waits for the program to end and returns the exit code.
func (p *Program) Wait() int {
	p.t.Helper()
	select {
	case <-p.Exited():
	case <-time.After(Patience):
		p.t.Fatalf("%s did not end within %v", p.name, Patience)
	}
	return p.Process.Wait()
}

// Log returns the standard error of all runs so far.
func (p *Program) Log() string { return p.read("stderr") }

// Output returns the standard output of all runs so far.
func (p *Program) Output() string { return p.read("stdout") }

// AwaitLog waits until the log holds a text.
func (p *Program) AwaitLog(text string) {
	p.t.Helper()
	Eventually(p.t, p.name+" logs "+text, func() bool { return strings.Contains(p.Log(), text) })
}

func (p *Program) open(name string) *os.File {
	file, err := os.OpenFile(filepath.Join(p.dir, name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	Must(p.t, err)
	return file
}

func (p *Program) read(name string) string {
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	Must(p.t, err)
	return string(text)
}
