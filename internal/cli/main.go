// Package cli is what the programs share: subcommands, flags, help, version and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
)

// version is set by the linker in a release build.
var version string

// Command is one subcommand. The one with no name runs when the first argument names no other.
type Command struct {
	Name    string
	Summary string
	Run     func(ctx context.Context, args []string) error
}

// Main runs the command that the arguments name, and exits. SIGINT or SIGTERM cancels the command's context, and a
// second one ends the program at once.
func Main(program string, commands ...Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	err := dispatch(ctx, program, commands, os.Args[1:])
	code := ExitCode(err)
	if code != ExitDone {
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
	}
	if code == ExitUsage {
		fmt.Fprintf(os.Stderr, "Run %s --help for usage.\n", program)
	}
	os.Exit(code)
}

func dispatch(ctx context.Context, program string, commands []Command, args []string) error {
	name := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	for _, command := range commands {
		if command.Name != name {
			continue
		}
		err := command.Run(ctx, args)
		switch {
		case errors.Is(err, errVersion):
			fmt.Println(program, Version())
			return nil
		case errors.Is(err, pflag.ErrHelp) && name == "" && len(commands) > 1:
			listCommands(program, commands)
		}
		return err
	}
	return Usagef("unknown command %q", name)
}

func listCommands(program string, commands []Command) {
	fmt.Printf("\nCommands (%s COMMAND --help describes one):\n", program)
	for _, command := range commands {
		if command.Name != "" {
			fmt.Printf("  %-9s %s\n", command.Name, command.Summary)
		}
	}
}

// Version returns the release's number, or else what the Go tools recorded of the checkout.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
