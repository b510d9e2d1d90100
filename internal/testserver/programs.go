package testserver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Kind is a family and version of server.
type Kind string

// The kinds that are tested.
const (
	MySQL80 Kind = "mysql-8.0"
	MySQL84 Kind = "mysql-8.4"
	MySQL96 Kind = "mysql-9.6"
	MariaDB Kind = "mariadb"
)

// KindVariable is the environment variable that chooses the kind.
const KindVariable = "FLEXVIEWS_SERVER"

var kinds = []Kind{MySQL84, MariaDB, MySQL80, MySQL96}

// DefaultKind is the kind that KindVariable names; else one that is present; else one that can be installed.
func DefaultKind(ctx context.Context) Kind {
	if kind := os.Getenv(KindVariable); kind != "" {
		return Kind(kind)
	}
	for _, kind := range kinds {
		if _, found := kind.find(ctx); found {
			return kind
		}
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return MariaDB
	}
	return MySQL84
}

// programs is an installed server with its tools.
type programs struct {
	server  string
	version string // what the server prints of itself
}

// tool returns the path of one of the programs that come with the server.
func (p programs) tool(name string) string {
	beside, _ := exec.LookPath(filepath.Join(filepath.Dir(p.server), "..", "bin", name))
	return cmp.Or(beside, name)
}

func cachePath(parts ...string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	return filepath.Join(dir, "flexviews-servers", filepath.Join(parts...))
}

func (k Kind) find(ctx context.Context) (programs, bool) {
	name, mark := "mysqld", "Ver "+strings.TrimPrefix(string(k), "mysql-")+"."
	if k == MariaDB {
		name, mark = "mariadbd", "MariaDB"
	}
	for _, candidate := range []string{cachePath(string(k), "bin", name), name, "/usr/sbin/" + name} {
		path, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		if version, err := exec.CommandContext(ctx, path, "--no-defaults", "--version").Output(); err == nil && strings.Contains(string(version), mark) {
			return programs{path, string(version)}, true
		}
	}
	return programs{}, false
}

// prepare installs the server and makes its blank data directory, unless an earlier run did.
func (k Kind) prepare(ctx context.Context) (p programs, blank string, err error) {
	if !slices.Contains(kinds, k) {
		return p, "", fmt.Errorf("unknown kind of server %q; want one of %v", k, kinds)
	}
	unlock, err := lock(cachePath(string(k) + ".lock"))
	if err != nil {
		return p, "", err
	}
	defer unlock()
	p, found := k.find(ctx)
	if !found {
		if err := k.install(ctx); err != nil {
			return p, "", err
		}
		if p, found = k.find(ctx); !found {
			return p, "", fmt.Errorf("%s was installed, but does not run", k)
		}
	}
	blank = cachePath(fmt.Sprintf("%s-data-%.4x", k, sha256.Sum256([]byte(p.version))))
	if _, err := os.Stat(blank); err == nil {
		return p, blank, nil
	}
	return p, blank, k.initialize(ctx, p, blank)
}

func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() { _ = file.Close() }, syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
}

// install fetches programs only: Debian's -core package sets up no service.
func (k Kind) install(ctx context.Context) error {
	version := strings.TrimPrefix(string(k), "mysql-")
	command := []string{"micromamba", "create", "-y", "-q", "-p", cachePath(string(k)), "-c", "conda-forge", "mysql-server=" + version, "mysql-client=" + version}
	advice := fmt.Sprintf("put MySQL %s's mysqld and mysql on PATH, or install micromamba and run: %s", version, strings.Join(command, " "))
	if k == MariaDB {
		const apt = "apt-get update && apt-get install -y --no-install-recommends mariadb-server-core mariadb-client"
		command = []string{"env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", apt}
		advice = "put MariaDB 10.11 or later on PATH (macOS: brew install mariadb); on Debian or Ubuntu run, as root: " + apt
	}
	fmt.Fprintf(os.Stderr, "Installing %s, once.\n", k)
	if err := run(ctx, command...); err != nil {
		return fmt.Errorf("%s is missing and could not be installed: %w\nTo mend that, %s", k, err, advice)
	}
	return nil
}

func (k Kind) initialize(ctx context.Context, p programs, blank string) error {
	fresh := blank + ".new"
	if err := os.RemoveAll(fresh); err != nil {
		return err
	}
	scratch, remove, err := TempDir()
	if err != nil {
		return err
	}
	defer remove()
	command := append([]string{p.server}, append(baseFlags(fresh, scratch), "--initialize-insecure", "--loose-innodb-redo-log-capacity=8M")...)
	if k == MariaDB {
		command = append([]string{p.tool("mariadb-install-db")}, append(baseFlags(fresh, scratch),
			"--auth-root-authentication-method=normal", "--skip-test-db", "--innodb-log-file-size=32M")...)
	}
	if err := run(ctx, command...); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(fresh, "auto.cnf")); err != nil { // each copy gets a server_uuid of its own
		return err
	}
	return os.Rename(fresh, blank)
}

func baseFlags(data, scratch string) []string {
	flags := []string{"--no-defaults", "--datadir=" + data, "--tmpdir=" + scratch}
	if os.Geteuid() == 0 {
		flags = append(flags, "--user=root")
	}
	return flags
}

func run(ctx context.Context, command ...string) error {
	if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, lastLines(string(output)))
	}
	return nil
}

func lastLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-15):], "\n")
}
