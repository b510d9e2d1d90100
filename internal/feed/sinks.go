package feed

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
)

// Lines is a sink that writes a line for each message.
type Lines struct{ io.Writer }

// Send writes the messages without their keys.
func (l Lines) Send(_ context.Context, messages []Message) error {
	out := bufio.NewWriterSize(l.Writer, 64<<10)
	for _, m := range messages {
		_, _ = out.Write(m.Value) // Flush reports the first error
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

// KafkaConfig says how to reach a topic.
type KafkaConfig struct {
	Brokers              []string
	Topic                string
	TLS                  bool
	CA, Cert, Key        string // any of them implies TLS
	SASL, User, Password string
}

// Kafka is a sink that waits for all in-sync replicas, and for as long as the brokers are away.
type Kafka struct{ *kgo.Client }

// OpenKafka connects, so that a wrong address or password is an error and not a wait.
func OpenKafka(ctx context.Context, config KafkaConfig) (Kafka, error) {
	options, err := config.options()
	if err != nil {
		return Kafka{}, cli.Usagef("%w", err)
	}
	client, err := kgo.NewClient(options...)
	if err != nil {
		return Kafka{}, cli.Usagef("--kafka: %w", err)
	}
	if err := client.Ping(ctx); err != nil {
		client.Close()
		return Kafka{}, fmt.Errorf("connecting to Kafka at %s: %w", strings.Join(config.Brokers, ","), err)
	}
	return Kafka{client}, nil
}

func (c KafkaConfig) options() ([]kgo.Opt, error) {
	options := []kgo.Opt{
		kgo.SeedBrokers(c.Brokers...), kgo.DefaultProduceTopic(c.Topic), kgo.AllowAutoTopicCreation(), kgo.ClientID("flexcdc"),
		kgo.MaxBufferedRecords(2 * batchRows), kgo.MetadataMinAge(retryPause / 2),
		kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevelWarn, nil)),
	}
	if c.TLS || c.CA+c.Cert+c.Key != "" {
		config, err := connect.LoadTLS(c.CA, c.Cert, c.Key)
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	switch mechanism := strings.ToUpper(c.SASL); {
	case mechanism == "" && c.User+c.Password == "":
		return options, nil
	case mechanism == "PLAIN":
		return append(options, kgo.SASL(plain.Auth{User: c.User, Pass: c.Password}.AsMechanism())), nil
	case mechanism == "SCRAM-SHA-256":
		return append(options, kgo.SASL(scram.Auth{User: c.User, Pass: c.Password}.AsSha256Mechanism())), nil
	case mechanism == "SCRAM-SHA-512":
		return append(options, kgo.SASL(scram.Auth{User: c.User, Pass: c.Password}.AsSha512Mechanism())), nil
	}
	return nil, fmt.Errorf("--kafka-sasl is %q; want PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512", c.SASL)
}

// Send produces the messages. Those of one key keep their order.
func (k Kafka) Send(ctx context.Context, messages []Message) error {
	records := make([]*kgo.Record, len(messages))
	for i, m := range messages {
		records[i] = kgo.KeySliceRecord(m.Key, m.Value)
	}
	defer context.AfterFunc(ctx, k.Close)() // a record that is in flight cannot be cancelled otherwise
	if err := k.ProduceSync(ctx, records...).FirstErr(); err != nil {
		return fmt.Errorf("sending to Kafka: %w", err)
	}
	return nil
}
