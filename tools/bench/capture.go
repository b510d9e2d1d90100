package main

import (
	"fmt"
	"time"

	"flexviews/internal/star"
)

// benchCapture times the draining of a backlog. The yardstick is the server's own INSERT ... SELECT of the same rows into
// the logged table, which has a primary key and no other index.
func benchCapture(r *rig) {
	results := newTable("Capture draining a backlog", "Transactions")
	defer results.print()
	sink := fmt.Sprint("tmp_sink_", time.Now().Unix())
	r.exec("CREATE TABLE " + sink + " (PRIMARY KEY (id)) SELECT * FROM fact LIMIT 0")
	r.log(sink)
	large, small := r.rows/2, r.rows/50
	if r.foreign { // it may be a hundred times slower
		large, small = large/5, small/10
	}
	var own time.Duration
	report := func(name string, rows int, drain time.Duration) {
		results.set(name, "Rows a second", rate(rows, drain))
		results.set(name, "Share of the server's rate", figure(float64(rows)/float64(large)*ratio(own, drain)))
		results.set(name, "Peak memory", r.peakMemory())
	}
	drain := r.drain(func() { own = timed(func() { r.exec("INSERT INTO "+sink+" SELECT * FROM fact WHERE id < ?", large) }) })
	results.set("the server's own `INSERT … SELECT`", "Rows a second", rate(large, own))
	report("one of "+thousands(large)+" rows", large, drain)

	drain = r.drain(func() {
		writers := r.startWriters(8, 0, func(n int) string {
			if n >= small {
				return ""
			}
			return fmt.Sprintf("INSERT INTO %s VALUES (%d, %d, 1, 1, 1, 9.99, 'CLOSED')", sink, large+n, n%star.Items)
		})
		writers.wait()
	})
	report(thousands(small)+" of one row", small, drain)
	if logged := r.number("SELECT COUNT(*) FROM " + r.logOf(sink)); logged != large+small {
		check(fmt.Errorf("%d rows were written, but %d were logged", large+small, logged))
	}
}

// drain holds capture back during some writes, and times its catching up. Ours is stopped and started again. Another is
// left waiting for a lock on a log.
func (r *rig) drain(write func()) time.Duration {
	hold, release := r.stopCDC, r.startCDC
	if r.foreign {
		holder := must(r.db.Conn(r.ctx))
		defer holder.Close()
		hold = func() {
			must(holder.ExecContext(r.ctx, "LOCK TABLES "+r.logOf("mark")+" WRITE"))
			r.mark()
		}
		release = func() { must(holder.ExecContext(r.ctx, "UNLOCK TABLES")) }
	}
	hold()
	write()
	last := r.mark()
	return timed(func() {
		release()
		r.awaitMark(last)
	})
}
