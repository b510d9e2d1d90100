package main

import (
	"context"
	"log/slog"
	"os"
	"time"

	"flexviews/internal/capture"
	"flexviews/internal/cli"
	"flexviews/internal/monitor"
)

const captureHelp = `Usage: flexcdc [FLAGS]

Reads the server's binlog and writes the change logs, in the foreground, until SIGTERM.
It needs no set-up. A second flexcdc for the same install waits as a standby.

Examples:
  flexcdc --user=flexcdc --password
  flexcdc --host=db1,db2 --listen=127.0.0.1:9104
  flexcdc --auto-changelog --include='shop.*' --exclude='*.tmp_*'
  flexcdc --host=db1 --log-host=archive --log-user=flexcdc --auto-changelog`

func runCapture(ctx context.Context, args []string) error {
	flags := newServerFlags(captureHelp)
	auto := flags.Bool("auto-changelog", false, "log every table from its first change")
	include := flags.StringSlice("include", nil, "with --auto-changelog, only tables that match one of these `SCHEMA.TABLE` patterns")
	exclude := flags.StringSlice("exclude", nil, "with --auto-changelog, no table that matches one of these `SCHEMA.TABLE` patterns")
	retention := flags.Duration("retention", 24*time.Hour, "how long to keep log rows that no view needs")
	name := flags.String("worker", "", "this process's `NAME` as a refresh worker (default: the host's name)")
	connections := flags.Uint("refresh-connections", 4, "how many views to refresh in the background at once; 0 for none")
	listen := flags.String("listen", "", "serve /metrics and /healthz on this `ADDRESS`, such as 127.0.0.1:9104")
	asJSON := flags.Bool("json", false, "write messages as JSON")
	config, err := flags.parse(ctx, args, "flexcdc")
	switch {
	case err != nil:
		return err
	case *retention < 0:
		return cli.Usagef("--retention is negative")
	case !*auto && len(*include)+len(*exclude) > 0:
		return cli.Usagef("--include and --exclude need --auto-changelog")
	case *auto:
		if config.AutoLogged, err = capture.Patterns(*include, *exclude); err != nil {
			return cli.Usagef("%v", err)
		}
	}
	config.Retention, config.Logger = *retention, slog.New(slog.NewTextHandler(os.Stderr, nil))
	if *asJSON {
		config.Logger = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	stopWorker, err := startWorker(ctx, &config, *name, *connections)
	if err != nil {
		return err
	}
	defer stopWorker()
	running := capture.New(config)
	if *listen != "" {
		address, err := monitor.Listen(ctx, *listen, running.Report)
		if err != nil {
			return err
		}
		config.Logger.Info("listening", "address", address.String())
	}
	return running.Run(ctx)
}
