package testserver

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
)

// Process is a child that does not outlive this program, however that ends.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// StartProcess starts a command.
func StartProcess(cmd *exec.Cmd) (*Process, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	cancel, err := atExit(`kill -9 "$1"`, strconv.Itoa(cmd.Process.Pid))
	if err != nil {
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Wait reports the outcome
		cancel()
		close(p.exited)
	}()
	return p, nil
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Exited is closed when the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Wait waits for the end and returns the exit code, which is -1 after a fatal signal.
func (p *Process) Wait() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Kill ends the process at once.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	p.Wait()
}

// TempDir makes a directory that is removed by the returned function, or else when this program ends.
func TempDir() (dir string, remove func(), err error) {
	if dir, err = os.MkdirTemp("", "flexviews"); err != nil {
		return "", nil, err
	}
	cancel, err := atExit(`sleep 1; rm -rf "$1"`, dir)
	return dir, func() { _ = os.RemoveAll(dir); cancel() }, err
}

// watchers keeps the shells' pipes from the garbage collector, which would close them.
var watchers sync.Map

// atExit has a shell run a command once this program has ended, which closes the pipe that the shell is reading.
func atExit(command, argument string) (cancel func(), err error) {
	shell := exec.Command("sh", "-c", "read _ || { "+command+"; }", "sh", argument)
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of Ctrl-C
	pipe, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	watchers.Store(shell, pipe)
	return func() {
		watchers.Delete(shell)
		_, _ = io.WriteString(pipe, "\n")
		_ = shell.Wait()
	}, shell.Start()
}
