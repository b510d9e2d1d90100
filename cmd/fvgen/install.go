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

const uninstallHelp = `
Usage: fvgen uninstall [--schema=NAME] [-o FILE]

Prints the script that removes an install with all its views and change logs, and nothing else.

Example:
  fvgen uninstall --schema=mv_meta | mysql -u root -p`

func runInstall(_ context.Context, args []string) error {
	return printScript(installHelp, args, (*render.Install).Script)
}

func runUninstall(_ context.Context, args []string) error {
	return printScript(uninstallHelp, args, (*render.Install).UninstallScript)
}

func printScript(help string, args []string, write func(*render.Install) (string, error)) error {
	flags := cli.NewFlags(help)
	schema, output := flags.Schema(), flags.Output()
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	install, err := render.Load(*schema)
	if err != nil {
		return err
	}
	script, err := write(install)
	if err != nil {
		return err
	}
	return output.Write(script)
}
