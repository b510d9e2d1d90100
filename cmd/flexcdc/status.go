package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"flexviews/internal/inspect"
)

const statusHelp = `Usage: flexcdc status [FLAGS]

Prints whether flexcdc is running, its lag and position, the size of each log, and the state of each view.

Examples:
  flexcdc status --user=flexcdc --password
  flexcdc status --json | jq .lag_seconds`

func runStatus(ctx context.Context, args []string) error {
	flags := newServerFlags(statusHelp)
	asJSON := flags.Bool("json", false, "print JSON")
	config, err := flags.parse(ctx, args, "flexcdc-status", "flexcdc")
	if err != nil {
		return err
	}
	status, err := inspect.ReadStatus(ctx, config)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(status)
	}
	_, err = fmt.Print(status)
	return err
}
