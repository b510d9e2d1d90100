// Command fvgen writes the SQL and Go that an install needs.
package main

import "flexviews/internal/cli"

func main() {
	cli.Main("fvgen",
		cli.Command{Run: runInstall},
	)
}
