package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"flexviews/internal/star"
)

const writerSessions = 4

// summaryTriggers keep view A the way that people do without us.
var summaryTriggers = map[string]string{
	"INSERT": countFact("NEW", 1),
	"UPDATE": countFact("OLD", -1) + countFact("NEW", 1),
	"DELETE": countFact("OLD", -1),
}

func countFact(row string, sign int) string {
	return fmt.Sprintf("IF %[1]s.status = 'CLOSED' THEN INSERT INTO tmp_summary VALUES (%[1]s.item_id, %[2]d * %[1]s.qty * %[1]s.amt, %[2]d) "+
		"ON DUPLICATE KEY UPDATE %[3]s; END IF; ", row, sign, addUp)
}

// benchWriters measures what we cost those who write the facts, one row a transaction, as fast as they can.
func benchWriters(r *rig) {
	results := newTable(fmt.Sprintf("%d sessions writing one fact a transaction", writerSessions), "Meanwhile")
	defer results.print()
	measure := func(name string, step func()) {
		perSecond, times := r.startWriters(writerSessions, 0, r.factWrites()).during(step)
		results.set(name, "Writes a second", perSecond)
		results.set(name, "99th percentile", duration(times.percentile(99)))
		results.set(name, "Slowest", duration(times.percentile(100)))
	}
	idle := func() { time.Sleep(r.window) }

	r.stopCDC()
	measure("nothing", idle)
	r.withTriggers(func() { measure("triggers keep A", idle) })
	r.startCDC()
	r.catchUp()
	measure("flexcdc logs the changes", idle)
	for _, v := range []view{viewA, viewB} {
		var id int64
		measure("`enable` of "+v.name, func() { id, _ = r.enable(v) })
		r.refresh(id)
		measure("back-to-back refreshes of "+v.name, func() {
			for start := time.Now(); time.Since(start) < r.window; {
				r.refreshNow(id)
			}
		})
		r.refresh(id)
		r.rebuildAndCompare(v.table(), v.query())
		r.drop(id)
	}
	// A disk that has slowed down meanwhile shows here.
	r.stopCDC()
	measure("nothing, again", idle)
	r.startCDC()
	r.catchUp()
}

func (r *rig) withTriggers(step func()) {
	r.exec("CREATE TABLE tmp_summary (PRIMARY KEY (item_id)) " + viewA.query())
	for event, body := range summaryTriggers {
		r.exec(fmt.Sprintf("CREATE TRIGGER summary_%[1]s AFTER %[1]s ON fact FOR EACH ROW BEGIN %[2]s END", event, body))
		defer r.exec("DROP TRIGGER summary_" + event)
	}
	step()
}

// benchSustained enables and refreshes B while all three of its tables are written.
func benchSustained(r *rig) {
	const perSecond, stretches = 500, 5
	facts := r.factWrites()
	statement := func(n int) string {
		switch {
		case n%perSecond == 0:
			return fmt.Sprintf("UPDATE dim_date SET month = 1 + month %% 12 WHERE date_id = %d", rand.IntN(star.Dates))
		case n%(perSecond/5) == 1:
			return fmt.Sprintf("UPDATE dim_item SET %s WHERE item_id = %d", changeItem, rand.IntN(star.Items))
		}
		return facts(n)
	}
	var id int64
	var enable time.Duration
	var times [stretches]samples
	achieved, _ := r.startWriters(writerSessions, perSecond, statement).during(func() {
		id, enable = r.enable(viewB)
		for start := time.Now(); time.Since(start) < r.sustain; {
			stretch := min(stretches-1, time.Since(start)*stretches/r.sustain)
			times[stretch] = append(times[stretch], r.refreshNow(id))
		}
	})
	r.refresh(id)
	rebuild := r.rebuildAndCompare(viewB.table(), viewB.query())

	results := newTable("B under "+achieved+" writes a second, of which 5 go to `dim_item` and 1 to `dim_date`", "Step")
	results.set("`enable`, as a multiple of a rebuild", "Median", multiple(enable, rebuild))
	for i, stretch := range times {
		name := fmt.Sprint("back-to-back refreshes until ", r.sustain*time.Duration(i+1)/stretches)
		results.set(name, "Median", duration(stretch.percentile(50)))
		results.set(name, "Slowest", duration(stretch.percentile(100)))
		results.set(name, "Runs", thousands(len(stretch)))
	}
	results.print()
}
