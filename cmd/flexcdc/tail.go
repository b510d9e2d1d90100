package main

import (
	"cmp"
	"context"
	"log/slog"
	"os"

	"flexviews/internal/cli"
	"flexviews/internal/connect"
	"flexviews/internal/feed"
	"flexviews/internal/sqltext"
)

const tailHelp = `Usage: flexcdc tail [FLAGS] SCHEMA.NAME

Prints the changes of a view or a logged table as JSON lines, from now on, or sends them to Kafka.
For a view it switches the option feed on.

Examples:
  flexcdc tail shop.sales
  flexcdc tail --from=1200 --once shop.orders
  flexcdc tail --snapshot --kafka=k1:9092,k2:9092 --topic=sales shop.sales`

func runTail(ctx context.Context, args []string) (err error) {
	config := feed.Config{Sink: feed.Lines{Writer: os.Stdout}, Logger: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	flags := cli.NewFlags(tailHelp)
	from := flags.Int64("from", -1, "start with the changes after this `uow_id`")
	flags.Lookup("from").DefValue = "0"
	flags.BoolVar(&config.Snapshot, "snapshot", false, "start with the current rows")
	flags.BoolVar(&config.Once, "once", false, "stop on catching up")
	flags.StringVar(&config.Position, "position", "", "store the position under this `name`, and resume from it (default: the topic)")
	kafka := addKafkaFlags(flags)
	schema, login := flags.Schema(), connect.AddFlags(flags.FlagSet)
	if err := flags.Parse(args, 1); err != nil {
		return err
	}
	if err := login.ReadOptionFiles("flexcdc-tail", "flexcdc"); err != nil {
		return err
	}
	var named bool
	config.Schema, config.Name, named = sqltext.SplitName(flags.Arg(0))
	config.Install, config.Position = string(*schema), cmp.Or(config.Position, kafka.Topic)
	config.From.V, config.From.Valid = *from, *from >= 0
	switch {
	case !named:
		return cli.Usagef("tail needs one view or table, as SCHEMA.NAME; put a name that holds a dot in backticks")
	case flags.Changed("from") && !config.From.Valid:
		return cli.Usagef("--from is negative")
	case config.From.Valid && config.Snapshot:
		return cli.Usagef("--from and --snapshot exclude each other")
	case (len(kafka.Brokers) == 0) != (kafka.Topic == ""):
		return cli.Usagef("--kafka and --topic need each other")
	case len(config.Position) > 255:
		return cli.Usagef("the position's name is longer than 255 bytes")
	}
	if config.Servers, err = login.Endpoints(ctx); err != nil {
		return err
	}
	if kafka.Topic != "" {
		sink, err := feed.OpenKafka(ctx, *kafka)
		if err != nil {
			return err
		}
		defer sink.Close()
		config.Sink = sink
	}
	return feed.Run(ctx, config)
}

func addKafkaFlags(flags *cli.Flags) *feed.KafkaConfig {
	var k feed.KafkaConfig
	flags.StringSliceVar(&k.Brokers, "kafka", nil, "send to these `brokers`, as HOST:PORT,HOST:PORT")
	flags.StringVar(&k.Topic, "topic", "", "the Kafka `topic`")
	flags.BoolVar(&k.TLS, "kafka-tls", false, "use TLS, and trust the system's certificate authorities")
	flags.StringVar(&k.CA, "kafka-ca", "", "use TLS, and trust the authorities in this `file`")
	flags.StringVar(&k.Cert, "kafka-cert", "", "`file` with the client's certificate")
	flags.StringVar(&k.Key, "kafka-key", "", "`file` with the client's key")
	flags.StringVar(&k.SASL, "kafka-sasl", "", "`mechanism`: PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
	flags.StringVar(&k.User, "kafka-user", "", "`name` for SASL")
	flags.StringVar(&k.Password, "kafka-password", "", "`password` for SASL; best kept in the option group [flexcdc-tail]")
	return &k
}
