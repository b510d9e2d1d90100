package main

import (
	"context"
	"errors"
	"io/fs"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/convert"
)

const convertHelp = `
Usage: fvgen convert [--schema=NAME] [--database=DB] [-o FILE] [connection flags] [FILE]

Reads a script, from FILE or standard input, and prints the calls that carry it out. Its statements are:

  CREATE [OR REPLACE] MATERIALIZED VIEW [IF NOT EXISTS] [db.]name [(column, ...)]
    [REFRESH INCREMENTAL | COMPLETE] [INTO db.target] [SETTINGS name = value, ...] AS SELECT ...;
  REFRESH MATERIALIZED VIEW [db.]name;
  DROP MATERIALIZED VIEW [IF EXISTS] [db.]name, ...;
  USE db;

No server is needed. With a connection flag, one is asked for the columns and keys of the tables, which settles
unqualified names and can save helper views. Nothing is changed there.

Examples:
  fvgen convert --database=shop views.sql | mysql
  fvgen convert --database=shop -h db1 -u admin -p -o migration.sql views.sql`

func runConvert(ctx context.Context, args []string) error {
	flags := cli.NewFlags(convertHelp)
	schema, output := flags.Schema(), flags.Output()
	database := flags.StringP("database", "D", "", "the `database` of unqualified names")
	login := connect.AddFlags(flags.FlagSet)
	if err := flags.Parse(args, 1); err != nil {
		return err
	}
	script, err := cli.ReadInput(ctx, flags.Arg(0), convert.MaxScript)
	if errors.Is(err, fs.ErrNotExist) && flags.Changed("password") { // its name may be the password, so it is not shown
		return cli.Usagef("the file does not exist; a password is written --password=VALUE or -pVALUE, with no space")
	} else if err != nil {
		return err
	}
	var options convert.Options
	if login.Given() {
		if err := login.ReadOptionFiles("fvgen"); err != nil {
			return err
		}
		if options.Server, err = login.Open(ctx); err != nil {
			return err
		}
		defer options.Server.Close()
	}
	options.Schema, options.Database = *schema, *database
	calls, err := convert.Script(ctx, script, options)
	if err != nil {
		return err
	}
	return output.Write(calls)
}
