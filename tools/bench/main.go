// Command bench measures refresh, capture and their cost to writers, and prints the figures as Markdown.
package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/star"
	"flexviews/internal/testserver"
)

const help = `
Usage: make bench [BENCH='flags']

Runs the benchmark on a private server of the kind in FLEXVIEWS_SERVER. Markdown goes to standard output and progress
to standard error. Given a server, it uses that instead: it replaces the schemas bench_*, and keeps the loaded rows for
the next run. With --other-host it also times another implementation of the API, installed and capturing there.

Examples:
  make bench BENCH='--rows=100000 --parts=refresh --views=A,B'
  FLEXVIEWS_SERVER=mariadb make bench BENCH='--sustain=10m --chart=docs/speed.svg'
  make bench BENCH='--host=127.0.0.1 --port=3310 --user=root --other-host=127.0.0.1:3311 --other-user=root'`

// part is one group of figures. Only a portable one runs on another implementation.
type part struct {
	name     string
	run      func(*rig)
	portable bool
}

var parts = []part{
	{"refresh", benchRefresh, true},
	{"capture", benchCapture, true},
	{"order", benchOrder, false},
	{"many", benchMany, false},
	{"scale", benchScale, false},
	{"writers", benchWriters, false},
	{"sustained", benchSustained, false},
	{"families", benchFamilies, false},
	{"lag", benchLag, false},
	{"feed", benchFeed, false},
}

type options struct {
	rows, runs      int
	parts, views    []string
	window, sustain time.Duration
	chart           string
	onlyOther       bool
}

func main() { cli.Main("bench", cli.Command{Run: run}) }

func run(ctx context.Context, args []string) error {
	var o options
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	flags := cli.NewFlags(help)
	flags.IntVar(&o.rows, "rows", 2_000_000, "fact rows, a multiple of 100,000")
	flags.StringSliceVar(&o.parts, "parts", names, "the parts to run")
	flags.StringSliceVar(&o.views, "views", nil, "only the views or families of these names")
	flags.IntVar(&o.runs, "runs", 9, "the most runs that a median is taken of; slow steps get fewer")
	flags.DurationVar(&o.window, "window", 5*time.Second, "how long each rate of writing or lag is measured")
	flags.DurationVar(&o.sustain, "sustain", 30*time.Second, "how long the sustained writes last")
	flags.StringVar(&o.chart, "chart", "", "draw the refresh figures into this SVG `file`")
	flags.BoolVar(&o.onlyOther, "only-other", false, "time only the other implementation")
	login, other := connect.AddFlags(flags.FlagSet), connect.AddPrefixedFlags(flags.FlagSet, "other-")
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	if o.rows <= 0 || o.rows%(10*star.Block) != 0 || o.runs < 1 {
		return cli.Usagef("--rows must be a multiple of 100,000, and --runs at least 1")
	}
	if i := slices.IndexFunc(o.parts, func(name string) bool { return !slices.Contains(names, name) }); i >= 0 {
		return cli.Usagef("unknown part %q; there are %s", o.parts[i], strings.Join(names, ", "))
	}
	if err := login.ReadOptionFiles("flexviews-bench"); err != nil {
		return err
	}
	results := &report{}
	if !o.onlyOther {
		endpoint, stop, err := ownServer(ctx, login)
		if err != nil {
			return err
		}
		runParts(&rig{ctx: ctx, options: o, report: results, endpoint: endpoint})
		stop()
	}
	if other.Given() {
		endpoints, err := other.Endpoints(ctx)
		if err != nil {
			return err
		}
		runParts(&rig{ctx: ctx, options: o, report: results, endpoint: endpoints[0], foreign: true})
	}
	if o.chart != "" {
		results.fail(cli.Output(o.chart).Write(drawChart(results.bars)))
	}
	return results.failures
}

func ownServer(ctx context.Context, login *connect.Flags) (endpoint connect.Endpoint, stop func(), err error) {
	if login.Given() {
		endpoints, err := login.Endpoints(ctx)
		if err != nil {
			return endpoint, nil, err
		}
		return endpoints[0], func() {}, nil
	}
	kind, redo := testserver.DefaultKind(ctx), "--innodb-redo-log-capacity=1G"
	if kind == testserver.MariaDB {
		redo = "--innodb-log-file-size=1G"
	}
	server, err := testserver.Start(ctx, testserver.Options{Kind: kind, Durable: true, Flags: []string{"--innodb-buffer-pool-size=2G", redo}})
	if err != nil {
		return endpoint, nil, err
	}
	return server.Endpoint(), server.Close, nil
}

func runParts(r *rig) {
	defer r.close()
	if !r.attempt("connecting", r.open) {
		return
	}
	for _, p := range parts {
		if slices.Contains(r.parts, p.name) && (p.portable || !r.foreign) {
			r.attempt(p.name, func() {
				r.reset()
				p.run(r)
			})
		}
	}
}

var started = time.Now()

func progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%6.0fs  %s\n", time.Since(started).Seconds(), fmt.Sprintf(format, args...))
}
