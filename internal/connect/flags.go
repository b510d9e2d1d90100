// Package connect reads connection flags and option files as the mysql client does.
//
//	flags := cli.NewFlags(help)
//	login := connect.AddFlags(flags.FlagSet)
//	err := flags.Parse(args, 0)
//	err = login.ReadOptionFiles("flexcdc")
//	endpoints, err := login.Endpoints(ctx)
//	db, endpoint, err := endpoints.Open(ctx)
package connect

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"flexviews/internal/cli"
)

const defaultPort = "3306"

// usualSockets are where packaged servers listen.
var usualSockets = []string{"/run/mysqld/mysqld.sock", "/var/lib/mysql/mysql.sock", "/tmp/mysql.sock"}

// Flags holds the flags that lead to one server, or to several that stand in for each other.
type Flags struct {
	set    *pflag.FlagSet
	prefix string
	names  []string // of the flags below
	files  optionFiles

	host, port, socket, protocol, user string
	password                           password
	tls                                tlsFlags
}

// AddFlags adds -h, -P, -S, -u, -p, the TLS flags and those that choose option files.
func AddFlags(set *pflag.FlagSet) *Flags {
	f := AddPrefixedFlags(set, "")
	f.files.addFlags(set)
	return f
}

// AddPrefixedFlags adds the flags of a second server, such as --log-host for the prefix "log-". They inherit nothing
// from the first server's. ReadOptionFiles on the first server's flags fills these too.
func AddPrefixedFlags(set *pflag.FlagSet, prefix string) *Flags {
	f := &Flags{set: set, prefix: prefix}
	f.add(&f.host, "host", "h", "the server's `host`, or several as HOST[:PORT],HOST[:PORT] to try in turn (default localhost)")
	f.add(&f.port, "port", "P", "TCP `port` (default "+defaultPort+")")
	f.add(&f.socket, "socket", "S", "Unix socket `file`, used for localhost")
	f.add(&f.protocol, "protocol", "", "`TCP` or SOCKET, for localhost")
	f.add(&f.user, "user", "u", "account `name` (default: your login name)")
	f.add(new(string), "password", "p", "the password; with no value, ask for it")
	flag := set.Lookup(prefix + "password")
	flag.Value, flag.NoOptDefVal = &f.password, askForPassword
	f.add(&f.tls.mode, "ssl-mode", "", "`mode`: DISABLED, PREFERRED (the default), REQUIRED, VERIFY_CA or VERIFY_IDENTITY")
	f.add(&f.tls.ca, "ssl-ca", "", "`file` of trusted certificate authorities; implies VERIFY_CA")
	f.add(&f.tls.cert, "ssl-cert", "", "`file` with the client's certificate")
	f.add(&f.tls.key, "ssl-key", "", "`file` with the client's key")
	return f
}

func (f *Flags) add(value *string, name, shorthand, usage string) {
	if f.prefix != "" {
		shorthand, usage = "", "as --"+name+", for that server"
	}
	f.set.StringVarP(value, f.prefix+name, shorthand, "", usage)
	f.names = append(f.names, f.prefix+name)
}

// Given reports whether a server was asked for: by any of these flags on the command line, or, for a prefixed set, by an
// address in an option file.
func (f *Flags) Given() bool {
	if f.prefix != "" && f.host+f.port+f.socket != "" {
		return true
	}
	return slices.ContainsFunc(f.names, f.set.Changed) || f.files.only != "" || f.files.extra != ""
}

// Endpoints returns the addresses in the order given, and asks for the password if need be.
func (f *Flags) Endpoints(ctx context.Context) (Endpoints, error) {
	if f.user == "" {
		me, err := user.Current()
		if err != nil {
			return nil, cli.Usagef("--%suser is needed: %w", f.prefix, err)
		}
		f.user = me.Username
	}
	var endpoints Endpoints
	for host := range strings.SplitSeq(cmp.Or(f.host, f.environment("MYSQL_HOST"), "localhost"), ",") {
		e, err := f.locate(strings.TrimSpace(host))
		if err == nil {
			err = f.tls.secure(&e)
		}
		if err != nil {
			return nil, cli.Usagef("%w", err)
		}
		endpoints = append(endpoints, e)
	}
	secret, err := f.password.get(ctx, "--"+f.prefix+"password", f.environment("MYSQL_PWD"))
	for i := range endpoints {
		endpoints[i].User, endpoints[i].Password = f.user, secret
	}
	return endpoints, err
}

func (f *Flags) environment(name string) string {
	if f.prefix != "" {
		return ""
	}
	return os.Getenv(name)
}

// locate turns one item of --host into a network address.
func (f *Flags) locate(host string) (Endpoint, error) {
	if !slices.Contains([]string{"", "TCP", "SOCKET"}, strings.ToUpper(f.protocol)) {
		return Endpoint{}, fmt.Errorf("--%sprotocol is %q; want TCP or SOCKET", f.prefix, f.protocol)
	}
	if socket := f.localSocket(); host == "localhost" && socket != "" {
		path, err := filepath.Abs(socket)
		return Endpoint{Network: "unix", Address: path}, err
	}
	port := cmp.Or(f.port, f.environment("MYSQL_TCP_PORT"), defaultPort)
	if name, ownPort, err := net.SplitHostPort(host); err == nil {
		host, port = name, ownPort
	}
	if host = strings.Trim(host, "[]"); host == "" {
		return Endpoint{}, fmt.Errorf("--%shost has an empty name", f.prefix)
	}
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return Endpoint{}, fmt.Errorf("the port is %q; want a number from 1 to 65535", port)
	}
	return Endpoint{Network: "tcp", Address: net.JoinHostPort(host, port)}, nil
}

// localSocket returns the socket that localhost stands for, if it stands for one. A port on the command line means TCP.
func (f *Flags) localSocket() string {
	socket := cmp.Or(f.socket, f.environment("MYSQL_UNIX_PORT"))
	portWins := f.set.Changed(f.prefix+"port") && !f.set.Changed(f.prefix+"socket") || f.port != "" && socket == ""
	if strings.EqualFold(f.protocol, "TCP") || f.protocol == "" && portWins {
		return ""
	}
	for _, usual := range usualSockets {
		if _, err := os.Stat(usual); err == nil {
			socket = cmp.Or(socket, usual)
		}
	}
	return socket
}
