package main

import (
	"context"

	"flexviews/internal/capture"
	"flexviews/internal/cli"
	"flexviews/internal/connect"
	schemaname "flexviews/schema-name-rewrite"
)

// serverFlags are the flags that say where the binlog and the install are.
type serverFlags struct {
	*cli.Flags
	schema         *schemaname.Name
	source, target *connect.Flags
}

func newServerFlags(help string) serverFlags {
	flags := cli.NewFlags(help)
	return serverFlags{flags, flags.Schema(), connect.AddFlags(flags.FlagSet), connect.AddPrefixedFlags(flags.FlagSet, "log-")}
}

// parse reads the command line, then the option files' groups.
func (f serverFlags) parse(ctx context.Context, args []string, group string, shared ...string) (config capture.Config, err error) {
	if err := f.Parse(args, 0); err != nil {
		return config, err
	}
	if err := f.source.ReadOptionFiles(group, shared...); err != nil {
		return config, err
	}
	config.Schema = string(*f.schema)
	if config.Sources, err = f.source.Endpoints(ctx); err == nil && f.target.Given() {
		config.Targets, err = f.target.Endpoints(ctx)
	}
	return config, err
}
