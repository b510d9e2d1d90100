package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// report holds what outlasts a part.
type report struct {
	bars     []bar
	failures error
}

func (r *report) fail(err error) { r.failures = errors.Join(r.failures, err) }

// table is a Markdown table whose rows and columns appear in the order of their first cells.
type table struct {
	title, corner string
	rows, columns []string
	cells         map[[2]string]string
}

func newTable(title, corner string) *table {
	return &table{title: title, corner: corner, cells: map[[2]string]string{}}
}

func (t *table) set(row, column, text string) {
	if !slices.Contains(t.rows, row) {
		t.rows = append(t.rows, row)
	}
	if !slices.Contains(t.columns, column) {
		t.columns = append(t.columns, column)
	}
	t.cells[[2]string{row, column}] = text
	progress("  %s, %s: %s", row, column, text)
}

func (t *table) print() {
	if len(t.rows) == 0 {
		return
	}
	fmt.Printf("### %s\n\n| %s | %s |\n|---|%s\n", t.title, t.corner, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)))
	for _, row := range t.rows {
		fmt.Print("| ", row, " |")
		for _, column := range t.columns {
			fmt.Print(" ", t.cells[[2]string{row, column}], " |")
		}
		fmt.Println()
	}
	fmt.Println()
}

func (r *rig) implementation() string {
	if r.foreign {
		return "other implementation"
	}
	return "this implementation"
}

// describe prints what the figures were measured on.
func (r *rig) describe() {
	s := r.read("SELECT @@version, @@innodb_buffer_pool_size DIV 1048576, @@innodb_flush_log_at_trx_commit, @@sync_binlog").Rows[0].Texts()
	fmt.Printf("## Server %s, %s\n\n", s[0], r.implementation())
	fmt.Printf("%s fact rows. Buffer pool %s MB, `innodb_flush_log_at_trx_commit=%s`, `sync_binlog=%s`.\n", thousands(r.rows), s[1], s[2], s[3])
	fmt.Printf("%s/%s, %d cores %s.\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), procField("/proc/cpuinfo", "model name"))
}
