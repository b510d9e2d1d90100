package connect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"flexviews/internal/cli"
)

// clientGroups are read by every client. MariaDB's packages name their socket in the second.
var clientGroups = []string{"client", "client-server", "client-mariadb"}

type optionFiles struct {
	only, extra string
	none        bool
}

func (o *optionFiles) addFlags(set *pflag.FlagSet) {
	set.StringVar(&o.only, "defaults-file", "", "read options from this `file` only")
	set.StringVar(&o.extra, "defaults-extra-file", "", "read this option `file` too, before ~/.my.cnf")
	set.BoolVar(&o.none, "no-defaults", false, "read no option file")
}

// read returns the options of all files, those that take precedence last.
func (o optionFiles) read() ([]option, error) {
	if o.none {
		return nil, nil
	}
	if o.only != "" {
		return readOptionFile(o.only, 0)
	}
	var all []option
	for _, path := range []string{"/etc/my.cnf", "/etc/mysql/my.cnf", under("MYSQL_HOME", "my.cnf"), o.extra, under("HOME", ".my.cnf")} {
		if path == "" {
			continue
		}
		options, err := readOptionFile(path, 0)
		if err != nil && (path == o.extra || !unreadable(err)) {
			return nil, err
		}
		all = append(all, options...)
	}
	return all, nil
}

func under(variable, file string) string {
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Join(dir, file)
	}
	return ""
}

func unreadable(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

// ReadOptionFiles fills the flags that the command line left unset. [client] gives connection flags. The group own may
// give any flag of the command, and nothing else. So may the shared groups, but there unknown names are passed over,
// as another command's.
func (f *Flags) ReadOptionFiles(own string, shared ...string) error {
	options, err := f.files.read()
	if err != nil {
		return cli.Usagef("%w", err)
	}
	for _, o := range options {
		name, loose := strings.CutPrefix(strings.ReplaceAll(o.name, "_", "-"), "loose-")
		ours := o.group == own || slices.Contains(shared, o.group)
		if !ours && !slices.Contains(clientGroups, o.group) {
			continue
		}
		switch flag := f.set.Lookup(name); {
		case f.applyTLSSwitch(name, o.bare || !isOff(o.value)):
		case flag == nil && o.group == own && !loose:
			return cli.Usagef("%s: [%s] has an unknown option", o.where, own) // its text may be a stray password
		case flag != nil && !flag.Changed && (ours || slices.Contains(f.names, name)):
			if err := o.setFlag(flag); err != nil {
				return cli.Usagef("%s: %s: %w", o.where, name, err)
			}
		}
	}
	return nil
}

// applyTLSSwitch reports whether an option is one of the MariaDB client's ways to say --ssl-mode, and if so follows it.
func (f *Flags) applyTLSSwitch(name string, on bool) bool {
	if name == "skip-ssl" || name == "disable-ssl" {
		name, on = "ssl", !on
	}
	switch {
	case name != "ssl" && name != "ssl-verify-server-cert":
		return false
	case f.set.Changed("ssl-mode"):
	case name == "ssl" && !on:
		f.tls.mode = "DISABLED"
	case name == "ssl":
		if f.tls.required = true; !strings.HasPrefix(strings.ToUpper(f.tls.mode), "VERIFY") {
			f.tls.mode = ""
		}
	case on:
		f.tls.mode = "VERIFY_IDENTITY"
	}
	return true
}

func isOff(value string) bool {
	return slices.Contains([]string{"0", "off", "false"}, strings.ToLower(value))
}

func (o option) setFlag(flag *pflag.Flag) error {
	if list, ok := flag.Value.(pflag.SliceValue); ok { // the last line wins, as for any option
		if err := list.Replace(nil); err != nil {
			return err
		}
	}
	switch {
	case o.bare && flag.NoOptDefVal == "":
		return fmt.Errorf("a value is needed, as in %s = VALUE", flag.Name)
	case o.bare:
		return flag.Value.Set(flag.NoOptDefVal)
	case flag.Value.Type() == "bool" && isOff(o.value):
		return flag.Value.Set("false")
	case flag.Value.Type() == "bool" && strings.EqualFold(o.value, "on"):
		return flag.Value.Set("true")
	}
	return flag.Value.Set(o.value)
}
