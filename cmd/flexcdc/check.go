package main

import (
	"context"
	"fmt"

	"flexviews/internal/cli"
	"flexviews/internal/inspect"
)

const checkHelp = `Usage: flexcdc check [FLAGS]

Goes through the server's settings, the account's privileges and the install, and prints the fix for each failure.
It changes nothing. The exit code is 3 if a check fails.

Example:
  flexcdc check --user=flexcdc --password`

func runCheck(ctx context.Context, args []string) error {
	config, err := newServerFlags(checkHelp).parse(ctx, args, "flexcdc-check", "flexcdc")
	if err != nil {
		return err
	}
	findings, err := inspect.Check(ctx, config)
	fmt.Print(findings)
	if err == nil && findings.Failures() > 0 {
		return cli.NeedsOperator(fmt.Errorf("%d of the checks failed", findings.Failures()))
	}
	return err
}
