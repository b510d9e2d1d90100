// Command fvgen renders the install script.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"flexviews/internal/render"
	schemaname "flexviews/schema-name-rewrite"
)

func main() {
	schema := pflag.String("schema", string(schemaname.Default), "the install's schema")
	pflag.Parse()
	if err := run(*schema); err != nil {
		fmt.Fprintln(os.Stderr, "fvgen:", err)
		os.Exit(1)
	}
}

func run(schema string) error {
	name, err := schemaname.Parse(schema)
	if err != nil {
		return err
	}
	install, err := render.Load(name)
	if err != nil {
		return err
	}
	script, err := install.Script()
	if err != nil {
		return err
	}
	_, err = os.Stdout.WriteString(script)
	return err
}
