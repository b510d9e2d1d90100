// Package templates holds the source of every table and routine of an install.
package templates

import "embed"

// Files holds install.sql, which lays out the script, and the folders schema, procs and parts.
//
//go:embed install.sql parts all:schema all:procs
var Files embed.FS
