package main

import (
	"context"

	"flexviews/internal/bindings"
	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/render"
	schemaname "flexviews/schema-name-rewrite"
)

const goHelp = `
Usage: fvgen go [--schema=NAME] --package=NAME [-o FILE] [connection flags]

Prints a Go package with a typed method for each routine. It imports only the standard library.
Given a server, it also has a struct for the rows of each view and change log.

Examples:
  fvgen go --package=views -o views/views.go
  fvgen go --package=views -h db1 -u admin -p -o views/views.go`

func runGo(ctx context.Context, args []string) error {
	flags := cli.NewFlags(goHelp)
	pkg := flags.String("package", "", "the Go package's `name`")
	schema, output, login := flags.Schema(), flags.Output(), connect.AddFlags(flags.FlagSet)
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	if err := bindings.CheckPackage(*pkg); err != nil {
		return cli.Usagef("--package: %w", err)
	}
	if login.Given() {
		if err := login.ReadOptionFiles("", "fvgen"); err != nil {
			return err
		}
	}
	install, err := render.Load(*schema)
	if err != nil {
		return err
	}
	var tables []bindings.Table
	if login.Given() {
		if tables, err = readTables(ctx, login, *schema); err != nil {
			return err
		}
	}
	source, err := bindings.Generate(*pkg, *schema, install.Routines, tables)
	if err != nil {
		return err
	}
	return output.Write(source)
}

func readTables(ctx context.Context, login *connect.Flags, schema schemaname.Name) ([]bindings.Table, error) {
	db, err := login.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return bindings.ReadTables(ctx, db, schema)
}
