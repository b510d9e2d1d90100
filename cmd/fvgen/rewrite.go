package main

import (
	"context"

	"flexviews/internal/cli"
	schemaname "flexviews/schema-name-rewrite"
)

const rewriteHelp = `
Usage: fvgen rewrite --schema=NAME [-o FILE] [FILE]

Retargets a script that was written for the schema flexviews. Strings, comments and look-alike names stay as they are.
With no FILE it reads standard input.

Examples:
  fvgen rewrite --schema=mv_meta views.sql | mysql
  fvgen rewrite --schema=mv_meta -o views.sql views.sql`

func runRewrite(ctx context.Context, args []string) error {
	flags := cli.NewFlags(rewriteHelp)
	schema, output := flags.Schema(), flags.Output()
	flags.Lookup("schema").DefValue = ""
	if err := flags.Parse(args, 1); err != nil {
		return err
	}
	if !flags.Changed("schema") {
		return cli.Usagef("rewrite needs --schema=NAME")
	}
	script, err := cli.ReadInput(ctx, flags.Arg(0), schemaname.MaxScriptSize)
	if err != nil {
		return err
	}
	rewritten, err := schemaname.Rewrite(string(script), *schema)
	if err != nil {
		return err
	}
	return output.Write(rewritten)
}
