package connect

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"flexviews/internal/cli"
)

// askForPassword is the value of a --password that has none.
const askForPassword = "(ask)"

// password is a flag's value that never prints itself.
type password struct {
	text  string
	given bool
}

func (*password) String() string { return "" }
func (*password) Type() string   { return "string" }

func (p *password) Set(text string) error {
	p.text, p.given = text, true
	return nil
}

func (p *password) get(ctx context.Context, flag, fallback string) (string, error) {
	if !p.given {
		return fallback, nil
	}
	if p.text == askForPassword {
		text, err := ask(ctx, flag)
		if err != nil {
			return "", err
		}
		p.text = text
	}
	return p.text, nil
}

// ask reads from the terminal, since standard input may hold a script.
func ask(ctx context.Context, flag string) (string, error) {
	tty, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return "", cli.Usagef("%s has no value, and there is no terminal to ask on; put the password in an option file", flag)
	}
	defer tty.Close()
	fd := int(tty.Fd())
	state, err := term.MakeRaw(fd) // in raw mode Ctrl-C ends the read, and the echo is restored
	if err != nil {
		return "", err
	}
	restore := func() { _ = term.Restore(fd, state) }
	defer restore()
	defer context.AfterFunc(ctx, restore)()
	text, err := term.NewTerminal(tty, "").ReadPassword("Enter " + flag[2:] + ": ")
	if err != nil {
		return "", fmt.Errorf("no password was entered: %w", err)
	}
	return text, nil
}
