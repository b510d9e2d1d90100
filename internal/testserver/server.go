// Package testserver runs private, throwaway MySQL and MariaDB servers for tests, the demo and the benchmark. Each has
// its own data directory and loopback port, a row binlog, and the account root with no password.
package testserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"flexviews/internal/connect"
)

const startTimeout = 2 * time.Minute

// Options describes a server.
type Options struct {
	Kind    Kind     // DefaultKind if empty
	Flags   []string // for mysqld; they override the package's own
	Durable bool     // sync to disk as the server does by default; without it, commits survive Crash but not a power cut
}

// Server is one private server. It ends with this program at the latest.
type Server struct {
	Kind    Kind
	Port    int
	Dir     string // holds the socket, the error log and DataDir
	DataDir string
	Socket  string
	Flags   []string // Restart reads them again

	programs programs
	durable  bool
	process  *Process
	remove   func()
}

// Start starts a server with no data, installing its programs first if need be.
func Start(ctx context.Context, options Options) (*Server, error) {
	s := &Server{Kind: options.Kind, Flags: options.Flags, durable: options.Durable}
	if s.Kind == "" {
		s.Kind = DefaultKind(ctx)
	}
	programs, blank, err := s.Kind.prepare(ctx)
	if err != nil {
		return nil, err
	}
	if s.Dir, s.remove, err = TempDir(); err != nil {
		return nil, err
	}
	s.programs, s.DataDir, s.Socket = programs, filepath.Join(s.Dir, "data"), filepath.Join(s.Dir, "socket")
	if err = os.CopyFS(s.DataDir, os.DirFS(blank)); err == nil {
		s.Port, err = FreePort()
	}
	if err == nil {
		err = s.Restart(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Restart starts the server on the same port and data, after a clean stop if it is running.
func (s *Server) Restart(ctx context.Context) error {
	s.Stop()
	log, err := os.OpenFile(filepath.Join(s.Dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(s.programs.server, s.arguments()...)
	cmd.Stdout, cmd.Stderr = log, log
	if s.process, err = StartProcess(cmd); err != nil {
		return err
	}
	return s.await(ctx)
}

func (s *Server) arguments() []string {
	port := strconv.Itoa(s.Port)
	flags := append(baseFlags(s.DataDir, s.Dir), "--socket="+s.Socket, "--pid-file="+filepath.Join(s.Dir, "pid"),
		"--bind-address=127.0.0.1", "--port="+port, "--server-id="+port, "--log-bin=binlog", "--relay-log=relay",
		"--binlog-format=ROW", "--character-set-server=utf8mb4", "--innodb-buffer-pool-dump-at-shutdown=OFF")
	noSync := []string{"--sync-binlog=0", "--innodb-flush-log-at-trx-commit=2", "--innodb-flush-method=nosync", "--innodb-doublewrite=0"}
	if s.Kind == MariaDB {
		flags, noSync = append(flags, "--innodb-log-file-size=32M"), append(noSync, "--debug-no-sync")
	} else {
		flags = append(flags, "--mysqlx=OFF")
	}
	if s.durable {
		noSync = nil
	}
	return slices.Concat(flags, noSync, s.Flags)
}

// await logs in through the socket, which no other server can be behind.
func (s *Server) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		db, err := connect.Endpoint{Network: "unix", Address: s.Socket, User: "root"}.Open(ctx)
		if err == nil {
			return db.Close()
		}
		select {
		case <-s.process.Exited():
			return fmt.Errorf("%s did not start:\n%s", s.Kind, lastLines(s.Log()))
		case <-ctx.Done():
			return errors.Join(err, errors.New(lastLines(s.Log())))
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// Stop shuts the server down cleanly and keeps its data.
func (s *Server) Stop() { s.end(syscall.SIGTERM) }

// Crash kills the server and keeps its data.
func (s *Server) Crash() { s.end(syscall.SIGKILL) }

func (s *Server) end(signal syscall.Signal) {
	if s.process != nil {
		s.process.Signal(signal)
		s.process.Wait()
	}
}

// Close kills the server and deletes its data.
func (s *Server) Close() {
	s.Crash()
	s.remove()
}

// Log returns the server's error log.
func (s *Server) Log() string {
	text, _ := os.ReadFile(filepath.Join(s.Dir, "log"))
	return string(text)
}

// Address returns 127.0.0.1:PORT.
func (s *Server) Address() string { return "127.0.0.1:" + strconv.Itoa(s.Port) }

// Endpoint returns the way in for root.
func (s *Server) Endpoint() connect.Endpoint {
	return connect.Endpoint{Network: "tcp", Address: s.Address(), User: "root"}
}

// LoginFlags returns the flags with which a client, or one of our programs, logs in as root. Later flags override them.
func (s *Server) LoginFlags() []string {
	return []string{"--no-defaults", "--host=127.0.0.1", "--port=" + strconv.Itoa(s.Port), "--user=root"}
}

// Tool returns the path of a program that comes with the server, such as mysql, mysqldump or my_print_defaults.
func (s *Server) Tool(name string) string {
	own := map[string]string{"mysql": "mariadb", "mysqldump": "mariadb-dump"}
	if s.Kind == MariaDB && own[name] != "" {
		name = own[name]
	}
	return s.programs.tool(name)
}

// Client feeds a script to the server's own command-line client and returns what that prints.
func (s *Server) Client(ctx context.Context, script string, flags ...string) (string, error) {
	cmd := exec.CommandContext(ctx, s.Tool("mysql"), slices.Concat(s.LoginFlags(), []string{"--default-character-set=utf8mb4"}, flags)...)
	return Output(cmd, script)
}

// Output runs a command on the given standard input and returns its standard output. An error holds its standard error.
func Output(cmd *exec.Cmd, stdin string) (string, error) {
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, strings.TrimSpace(stderr.String()))
	}
	return string(output), err
}
