package main

import (
	"context"

	"flexviews/internal/cli"
	"flexviews/internal/render"
)

const installHelp = `
Usage: fvgen [--schema=NAME] [-o FILE]

Prints the script that installs or upgrades materialized views on a MySQL or MariaDB server.

Examples:
  fvgen | mysql -u root -p
  fvgen --schema=mv_meta -o install.sql`

func runInstall(_ context.Context, args []string) error {
	flags := cli.NewFlags(installHelp)
	schema, output := flags.Schema(), flags.Output()
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	install, err := render.Load(*schema)
	if err != nil {
		return err
	}
	script, err := install.Script()
	if err != nil {
		return err
	}
	return output.Write(script)
}
