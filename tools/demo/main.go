// Command demo shows a materialized view at work on a private throwaway server.
package main

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"flexviews/internal/cli"
	"flexviews/internal/rowset"
	"flexviews/internal/star"
	"flexviews/internal/testserver"
)

const help = `
Usage: make demo

Starts a private server of the kind in FLEXVIEWS_SERVER, or of a kind that is at hand, and shows a view being defined,
refreshed and kept fresh. The server and its data are removed at the end.`

// demo is the server and the one session that the story is told in.
type demo struct {
	server *testserver.Server
	conn   *sql.Conn
	facts  int // the next free id
}

func main() { cli.Main("demo", cli.Command{Run: run}) }

func run(ctx context.Context, args []string) error {
	flags := cli.NewFlags(help)
	rows := flags.Int("rows", 500_000, "sales to start with")
	if err := flags.Parse(args, 0); err != nil {
		return err
	}
	if *rows < 1 {
		return cli.Usagef("--rows must be at least 1")
	}
	kind := testserver.DefaultKind(ctx)
	heading("Starting a private %s server, installing, and starting flexcdc", kind)
	server, err := testserver.Start(ctx, testserver.Options{Kind: kind, Flags: []string{"--innodb-buffer-pool-size=512M"}})
	if err != nil {
		return err
	}
	defer server.Close()
	d := &demo{server: server, facts: *rows}
	if err := d.pipe(ctx, ""); err != nil {
		return err
	}
	cdc, err := d.startCDC(ctx)
	if err != nil {
		return err
	}
	defer cdc.Kill()
	db, err := server.Endpoint().Open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	if d.conn, err = db.Conn(ctx); err != nil {
		return err
	}
	heading("Loading %d sales into a star schema", *rows)
	if err := star.Load(ctx, d.conn, "shop", *rows); err != nil {
		return err
	}
	for _, scene := range []func(context.Context) error{d.define, d.refresh, d.follow} {
		if err := scene(ctx); err != nil {
			log, _ := os.ReadFile(filepath.Join(server.Dir, "flexcdc.log"))
			return fmt.Errorf("%w\nThe log of flexcdc:\n%s", err, log)
		}
	}
	return nil
}

// pipe feeds the output of fvgen to the server's client.
func (d *demo) pipe(ctx context.Context, input string, args ...string) error {
	fvgen, err := testserver.Build(ctx, "fvgen")
	if err != nil {
		return err
	}
	script, err := testserver.Output(exec.CommandContext(ctx, fvgen, args...), input)
	if err == nil {
		_, err = d.server.Client(ctx, script)
	}
	return err
}

func (d *demo) startCDC(ctx context.Context) (*testserver.Process, error) {
	flexcdc, err := testserver.Build(ctx, "flexcdc")
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(d.server.Dir, "flexcdc.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.CommandContext(ctx, flexcdc, d.server.LoginFlags()...)
	cmd.Stderr = log
	return testserver.StartProcess(cmd)
}

func heading(format string, args ...any) { fmt.Printf("\n== "+format+"\n", args...) }

// exec shows a statement and runs it.
func (d *demo) exec(ctx context.Context, statement string) (time.Duration, error) {
	fmt.Printf("> %s;\n", statement)
	start := time.Now()
	_, err := d.conn.ExecContext(ctx, statement)
	return time.Since(start).Round(100 * time.Microsecond), err
}

// show prints a query and its result.
func (d *demo) show(ctx context.Context, query string) error {
	set, err := rowset.Read(ctx, d.conn, query)
	if err != nil {
		return err
	}
	fmt.Printf("> %s;\n", query)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, strings.Join(set.Columns, "\t")+"\t")
	for _, row := range set.Rows {
		fmt.Fprintln(table, strings.Join(row.Texts(), "\t")+"\t")
	}
	return table.Flush()
}
