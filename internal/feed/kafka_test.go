package feed_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

const topic = "changes"

func startBroker(t *testing.T, options ...kfake.Opt) *kfake.Cluster {
	t.Helper()
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(1), kfake.SeedTopics(3, topic))...)
	testkit.Must(t, err)
	t.Cleanup(cluster.Close)
	return cluster
}

// consume reads the topic from its start until it adds up to the wanted rows, and returns the keys. As a consumer must,
// it passes over what was delivered twice.
func consume(t *testing.T, cluster *kfake.Cluster, want []string, options ...kgo.Opt) (keys []string) {
	t.Helper()
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.ConsumeTopics(topic))...)
	testkit.Must(t, err)
	defer client.Close()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var messages []message
	seen := map[string]bool{}
	for !slices.Equal(replay(t, messages), want) {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			t.Fatalf("%v; the topic adds up to %s, want %s", err, replay(t, messages), want)
		}
		for _, record := range fetches.Records() {
			if value := string(record.Value); !seen[value] {
				seen[value], messages, keys = true, append(messages, parse(t, value+"\n")...), append(keys, string(record.Key))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

func TestKafkaGetsEveryChangeThoughTheBrokerAndTheTailGoAway(t *testing.T) {
	kit := testkit.New(t)
	s := withView(kit)
	port, err := testserver.FreePort()
	testkit.Must(t, err)
	place := []kfake.Opt{kfake.Ports(port), kfake.DataDir(t.TempDir())}
	cluster := startBroker(t, place...)
	tail := startTail(t, kit, "--snapshot", "--kafka="+cluster.ListenAddrs()[0], "--topic="+topic, "t.mv")
	if keys := consume(t, cluster, contents(s, "mv")); fmt.Sprint(keys) != `[{"k":1} {"k":2}]` {
		t.Fatalf("the keys are %s", keys)
	}

	cluster.Close()
	s.Exec("UPDATE a SET v = v + 1; " + refresh)
	tail.AwaitLog("unable to open connection")
	cluster = startBroker(t, place...)
	consume(t, cluster, contents(s, "mv"))

	cluster.Close()
	s.Exec("INSERT INTO a VALUES (3, 30); " + refresh)
	if code := tail.Stop(); code != cli.ExitDone {
		t.Fatalf("SIGTERM while the broker is away gave the exit code %d", code)
	}
	s.Exec("DELETE FROM a WHERE k = 1; " + refresh)
	cluster = startBroker(t, place...)
	tail.Start()
	consume(t, cluster, contents(s, "mv"))

	tail.Kill()
	s.Exec("UPDATE a SET v = v * 2; " + refresh)
	tail.Start()
	consume(t, cluster, contents(s, "mv"))
}

func TestKafkaWithTLSAndSASL(t *testing.T) {
	ca := testkit.Certify(t, "ca", nil)
	broker := testkit.Certify(t, "broker", ca)
	config, err := connect.LoadTLS(ca.File, broker.File, broker.KeyFile)
	testkit.Must(t, err)
	cluster := startBroker(t, kfake.TLS(config), kfake.EnableSASL(), kfake.Superuser("PLAIN", "u", "hunter2"),
		kfake.Superuser("SCRAM-SHA-256", "u", "hunter2"), kfake.Superuser("SCRAM-SHA-512", "u", "hunter2"))

	kit := testkit.New(t)
	s := withView(kit)
	s.Exec(`CALL flexviews.create('t', 'copy', 'INCREMENTAL'); SET @id = LAST_INSERT_ID(); CALL flexviews.add_table(@id, 't', 'a', 'a', NULL);
		CALL flexviews.add_expr(@id, 'COLUMN', '*', 'star'); CALL flexviews.add_expr(@id, 'PRIMARY', 'v', 'pk'); CALL flexviews.enable(@id)`)
	send := func(flags string) error {
		_, err := tailOnce(t, kit, strings.Fields("--snapshot --topic="+topic+" --kafka-user=u --kafka="+cluster.ListenAddrs()[0]+" "+flags+" t.copy")...)
		return err
	}
	testkit.WantError(t, send("--kafka-tls --kafka-sasl=plain --kafka-password=hunter2"), "unknown authority")
	testkit.WantError(t, send("--kafka-ca="+ca.File+" --kafka-sasl=plain --kafka-password=wrong"), "connecting to Kafka")
	testkit.WantError(t, send("--kafka-ca="+ca.File+" --kafka-password=hunter2"), "want PLAIN")
	for i, mechanism := range []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"} {
		s.Exec("INSERT INTO a VALUES (?, ?); CALL flexviews.refresh(@id, 'BOTH', NULL)", 50+i, i)
		testkit.Must(t, send("--kafka-ca="+ca.File+" --kafka-password=hunter2 --kafka-sasl="+mechanism))
	}
	keys := consume(t, cluster, contents(s, "copy"),
		kgo.DialTLSConfig(&tls.Config{RootCAs: config.RootCAs}), kgo.SASL(scram.Auth{User: "u", Pass: "hunter2"}.AsSha256Mechanism()))
	if len(keys) != 6 || keys[0] != `{"v":0}` {
		t.Fatalf("the keys are %s", keys)
	}
}
