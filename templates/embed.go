// Package templates holds the source of every table and routine of an install.
package templates

import "embed"

// Files holds install.sql and uninstall.sql, which lay out the scripts, and the folders schema, procs and parts.
//
//go:embed install.sql uninstall.sql parts all:schema all:procs
var Files embed.FS
