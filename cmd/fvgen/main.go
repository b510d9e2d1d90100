// Command fvgen writes the SQL and Go that an install needs.
package main

import "flexviews/internal/cli"

func main() {
	cli.Main("fvgen",
		cli.Command{Run: runInstall},
		cli.Command{Name: "convert", Summary: "turn CREATE MATERIALIZED VIEW statements into calls", Run: runConvert},
		cli.Command{Name: "rewrite", Summary: "retarget a script to another schema", Run: runRewrite},
		cli.Command{Name: "go", Summary: "print typed Go bindings", Run: runGo},
		cli.Command{Name: "reference", Summary: "print the reference of the routines", Run: runReference},
		cli.Command{Name: "uninstall", Summary: "print the script that removes an install", Run: runUninstall},
	)
}
