// Command flexcdc feeds the change logs from a server's binlog.
package main

import "flexviews/internal/cli"

func main() {
	cli.Main("flexcdc",
		cli.Command{Run: runCapture},
	)
}
