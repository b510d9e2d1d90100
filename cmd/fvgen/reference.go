package main

import (
	"context"

	"flexviews/internal/cli"
	"flexviews/internal/reference"
	"flexviews/internal/render"
	schemaname "flexviews/schema-name-rewrite"
)

const referenceHelp = `
Usage: fvgen reference [-o FILE]

Prints the signature and description of each routine, as Markdown.

Example:
  fvgen reference | less`

func runReference(_ context.Context, args []string) error {
	flags := cli.NewFlags(referenceHelp)
	output := flags.Output()
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	install, err := render.Load(schemaname.Default)
	if err != nil {
		return err
	}
	page, err := reference.Markdown(install.Routines)
	if err != nil {
		return err
	}
	return output.Write(page)
}
