// Command flexcdc feeds the change logs from a server's binlog.
package main

import "flexviews/internal/cli"

func main() {
	cli.Main("flexcdc",
		cli.Command{Run: runCapture},
		cli.Command{Name: "check", Summary: "check settings, privileges and the install, and print the fix for each failure", Run: runCheck},
		cli.Command{Name: "status", Summary: "print lag, position, logs and views", Run: runStatus},
		cli.Command{Name: "tail", Summary: "print the changes of a view or table, or send them to Kafka", Run: runTail},
	)
}
