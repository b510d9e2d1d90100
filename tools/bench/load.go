package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/star"
)

// writers are sessions that commit one statement after another.
type writers struct {
	start    time.Time
	stopping atomic.Bool
	running  sync.WaitGroup

	mu    sync.Mutex
	times samples
	ends  []time.Time
	err   error
}

// startWriters runs statement(0), statement(1) and so on until one is empty or stop is called, at a rate a second or,
// with 0, as fast as the sessions can.
func (r *rig) startWriters(sessions, perSecond int, statement func(n int) string) *writers {
	db := must(r.endpoint.Open(r.ctx, func(c *mysql.Config) { c.DBName = r.schema }))
	db.SetMaxIdleConns(sessions)
	w := &writers{start: time.Now()}
	var next atomic.Int64
	for range sessions {
		w.running.Go(func() {
			for !w.stopping.Load() {
				n := int(next.Add(1) - 1)
				if perSecond > 0 {
					time.Sleep(time.Until(w.start.Add(time.Duration(n) * time.Second / time.Duration(perSecond))))
				}
				text := statement(n)
				if text == "" {
					return
				}
				start := time.Now()
				_, err := db.ExecContext(r.ctx, text)
				w.record(time.Since(start), err)
			}
		})
	}
	go func() {
		w.running.Wait()
		_ = db.Close()
	}()
	return w
}

func (w *writers) record(took time.Duration, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.times, w.ends, w.err = append(w.times, took), append(w.ends, time.Now()), errors.Join(w.err, err)
	if err != nil {
		w.stopping.Store(true)
	}
}

func (w *writers) wait() {
	w.running.Wait()
	check(w.err)
}

// during runs a step while the writers go on, then stops them. It returns their rate a second and each write's time.
func (w *writers) during(step func()) (string, samples) {
	defer w.stopping.Store(true)
	step()
	w.stopping.Store(true)
	w.wait()
	return rate(len(w.times), time.Since(w.start)), w.times
}

// factWrites returns statements that insert a fact and update one, in turn.
func (r *rig) factWrites() func(n int) string {
	const reserved = 10_000_000
	first, rows := r.nextID, r.rows
	r.nextID += reserved
	return func(n int) string {
		if n%2 == 1 {
			return fmt.Sprintf("UPDATE fact SET qty = 1 + qty %% 9 WHERE id = %d", rand.IntN(rows))
		}
		return fmt.Sprintf("INSERT INTO fact VALUES (%d, %d, %d, %d, 1, 9.99, 'CLOSED')",
			first+n/2, rand.IntN(star.Items), rand.IntN(star.Dates), rand.IntN(star.Customers))
	}
}
