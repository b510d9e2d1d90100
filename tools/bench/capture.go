package main

import (
	"fmt"
	"time"

	"flexviews/internal/star"
)

const captureRuns = 3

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
	var own, largeDrains, smallDrains samples
	for run := range captureRuns {
		r.exec("TRUNCATE " + sink)
		largeDrains = append(largeDrains, r.drain(func() {
			own = append(own, timed(func() { r.exec("INSERT INTO "+sink+" SELECT * FROM fact WHERE id < ?", large) }))
		}))
		results.set("the server's own `INSERT … SELECT`", "Rows a second", rate(large, own.percentile(50)))
		report := func(name string, rows int, drain time.Duration) {
			results.set(name, "Rows a second", rate(rows, drain))
			results.set(name, "Share of the server's rate", figure(float64(rows)/float64(large)*ratio(own.percentile(50), drain)))
			results.set(name, "Peak memory", r.peakMemory())
		}
		report("one of "+thousands(large)+" rows", large, largeDrains.percentile(50))

		smallDrains = append(smallDrains, r.drain(func() { r.insertSingly(sink, large, small) }))
		report(thousands(small)+" of one row", small, smallDrains.percentile(50))
		if written, logged := (run+1)*(large+small), r.number("SELECT COUNT(*) FROM "+r.logOf(sink)); logged != written {
			check(fmt.Errorf("%d rows were written, but %d were logged", written, logged))
		}
	}
}

// insertSingly inserts rows with ids from first on, each in a transaction of its own.
func (r *rig) insertSingly(table string, first, rows int) {
	r.startWriters(8, 0, func(n int) string {
		if n >= rows {
			return ""
		}
		return fmt.Sprintf("INSERT INTO %s VALUES (%d, %d, 1, 1, 1, 9.99, 'CLOSED')", table, first+n, n%star.Items)
	}).wait()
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
