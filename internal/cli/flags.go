package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	schemaname "flexviews/schema-name-rewrite"
)

var errVersion = errors.New("version requested")

// Flags is one command's flags, with --help and --version.
type Flags struct {
	*pflag.FlagSet
	help                  string
	wantHelp, wantVersion bool
}

// NewFlags returns a flag set whose --help prints the given text (usage, description, examples) and then the flags.
func NewFlags(help string) *Flags {
	f := &Flags{FlagSet: pflag.NewFlagSet("", pflag.ContinueOnError), help: help}
	f.SortFlags = false
	f.SetOutput(io.Discard)
	return f
}

// Schema adds --schema.
func (f *Flags) Schema() *schemaname.Name {
	name := schemaname.Default
	f.Var(&name, "schema", "the install's schema")
	return &name
}

// Parse reads the flags and at most maxArgs other arguments. A command returns its error as it is.
func (f *Flags) Parse(args []string, maxArgs int) error {
	f.BoolVarP(&f.wantHelp, "help", "?", false, "print this help")
	f.BoolVarP(&f.wantVersion, "version", "V", false, "print the version")
	err := f.FlagSet.Parse(f.spellOut(args))
	var unknown *pflag.NotExistError
	switch {
	case f.wantHelp || errors.Is(err, pflag.ErrHelp):
		fmt.Printf("%s\n\nFlags:\n%s", strings.TrimSpace(f.help), f.FlagUsagesWrapped(110))
		return pflag.ErrHelp
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != "": // what follows the letter may be a password
		return Usagef("unknown flag: -%s", unknown.GetSpecifiedName())
	case err != nil:
		return Usagef("%w", err)
	case f.wantVersion:
		return errVersion
	case f.NArg() > maxArgs && (f.Changed("password") || f.Changed("log-password")): // the stray argument may be the password, so it is not shown
		return Usagef("too many arguments; a password is written --password=VALUE or -pVALUE, with no space")
	case f.NArg() > maxArgs:
		return Usagef("unexpected argument %q", f.Arg(maxArgs))
	}
	return nil
}

// spellOut turns -pVALUE into --password=VALUE. Since -p may stand alone, pflag would read VALUE as more flags.
func (f *Flags) spellOut(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if len(arg) > 2 && arg[0] == '-' {
			if flag := f.ShorthandLookup(arg[1:2]); flag != nil && flag.NoOptDefVal != "" && flag.Value.Type() != "bool" {
				args[i] = "--" + flag.Name + "=" + arg[2:]
			}
		}
	}
	return args
}
