package main

import (
	"context"
	"database/sql"
	"os"
	"sync"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/capture"
	"flexviews/internal/worker"
)

// startWorker starts background refresh on the server that capture writes to, and has capture tell it of commits.
func startWorker(ctx context.Context, config *capture.Config, name string, connections uint) (stop func(), err error) {
	if connections == 0 {
		return func() {}, nil
	}
	if name == "" {
		if name, err = os.Hostname(); err != nil {
			return nil, err
		}
	}
	open := func(ctx context.Context) (*sql.DB, error) {
		servers, err := config.Connect(ctx)
		if err != nil {
			return nil, err
		}
		defer servers.Close()
		return servers.Target.Endpoint.Open(ctx, func(c *mysql.Config) { c.Params = map[string]string{"autocommit": "1"} })
	}
	w := worker.New(worker.Config{Name: name, Schema: config.Schema, Connections: int(connections), Open: open, Logger: config.Logger})
	config.OnCommit = func(int64) { w.Wake() }
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { w.Run(ctx) })
	return func() { cancel(); running.Wait() }, nil
}
