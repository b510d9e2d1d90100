package main

import (
	"bytes"
	"fmt"

	"github.com/twmb/franz-go/pkg/kfake"

	"flexviews/internal/testserver"
)

// lineCounter counts what is written to it.
type lineCounter int

func (n *lineCounter) Write(text []byte) (int, error) {
	*n += lineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}

// benchFeed times flexcdc tail through a backlog of facts, from its start to its exit. The broker is franz-go's kfake, in
// this process.
func benchFeed(r *rig) {
	const topic = "facts"
	rows := r.rows / 4
	from := must(r.api.CurrentUOW(r.ctx)).V
	r.updateFacts(rows / 2)
	r.catchUp()
	cluster := must(kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(3, topic)))
	defer cluster.Close()
	tail := []string{"tail", r.schema + ".fact", "--once", fmt.Sprint("--from=", from)}
	results := newTable("`flexcdc tail` through "+thousands(rows)+" log rows", "Output")
	defer results.print()

	var lines lineCounter
	printing := r.command("flexcdc", tail...)
	printing.Stdout = &lines
	results.set("JSON lines", "Rows a second", rate(rows, timed(func() { check(printing.Run()) })))

	sending := r.command("flexcdc", append(tail, "--kafka="+cluster.ListenAddrs()[0], "--topic="+topic)...)
	results.set("Kafka (kfake)", "Rows a second", rate(rows, timed(func() { must(testserver.Output(sending, "")) })))
	var records int64
	for _, partition := range cluster.PartitionInfos(topic) {
		records += partition.HighWatermark
	}
	if int(lines) != rows || int(records) != rows {
		check(fmt.Errorf("of %d log rows, %d were printed and %d sent", rows, lines, records))
	}
}
