// Package render turns the templates into an install script.
package render

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"flexviews/internal/aggregate"
	"flexviews/internal/sqltext"
	schemaname "flexviews/schema-name-rewrite"
	"flexviews/templates"
)

// CatalogFormat numbers the layout of what an install stores.
const CatalogFormat = 1

// strictMode is the sql_mode of every routine. It refuses a value that does not fit, but no date that a table can hold.
const strictMode = "STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION"

// Install is the rendered content of an install script.
type Install struct {
	Tables   []string
	Routines []Routine
	Views    []string

	shared *template.Template
}

// Load renders every template for a schema.
func Load(schema schemaname.Name) (*Install, error) {
	shared, err := template.New("").Option("missingkey=error").Funcs(sprig.HermeticTxtFuncMap()).Funcs(template.FuncMap{
		"schema":        schema.Quoted,
		"schemaName":    func() string { return string(schema) },
		"name":          sqltext.Name,
		"string":        sqltext.String,
		"sql":           fillHoles,
		"text":          markedText,
		"fill":          fillMarks,
		"fetch":         fetchOrLeave,
		"aggregates":    aggregate.Rules,
		"settings":      allSettings,
		"viewSettings":  viewSettings,
		"fixedSettings": fixedSettings,
		"strictMode":    func() string { return strictMode },
		"catalogFormat": func() int { return CatalogFormat },
	}).ParseFS(templates.Files, "parts/*.sql")
	if err != nil {
		return nil, err
	}
	install := &Install{shared: shared}
	if install.Tables, err = install.renderAll("schema/*.sql"); err != nil {
		return nil, err
	}
	if install.Views, err = install.renderAll("schema/views/*.sql"); err != nil {
		return nil, err
	}
	return install, install.loadRoutines()
}

// Script returns the self-contained install script.
func (in *Install) Script() (string, error) {
	script, err := in.render("install.sql")
	return script + "\n", err
}

func (in *Install) loadRoutines() error {
	files, err := fs.Glob(templates.Files, "procs/*/*.sql")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := in.render(file)
		if err != nil {
			return err
		}
		routine, err := parseRoutine(path.Base(path.Dir(file)), text)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		in.Routines = append(in.Routines, routine)
	}
	return nil
}

func (in *Install) renderAll(pattern string) ([]string, error) {
	files, err := fs.Glob(templates.Files, pattern)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(files))
	for i, file := range files {
		if texts[i], err = in.render(file); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func (in *Install) render(file string) (string, error) {
	source, err := fs.ReadFile(templates.Files, file)
	if err != nil {
		return "", err
	}
	t, err := in.shared.New(file).Parse(string(source))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = t.Execute(&text, in)
	return strings.TrimSpace(text.String()), err
}
