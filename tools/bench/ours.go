package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-sql-driver/mysql"

	"flexviews/internal/render"
	"flexviews/internal/testserver"
)

// script runs what fvgen printed, as the mysql client would.
func (r *rig) script(text string) {
	db := must(r.endpoint.Open(r.ctx, func(c *mysql.Config) { c.MultiStatements, c.DBName = true, r.schema }))
	defer db.Close()
	must(db.ExecContext(r.ctx, strings.NewReplacer("DELIMITER ;;\n", "", "DELIMITER ;\n", "", ";;\n", ";\n").Replace(text)))
}

func (r *rig) installOurs() {
	r.script(must(must(render.Load(installSchema)).Script()))
}

// command returns a run of one of our programs against the rig's server and install.
func (r *rig) command(program string, args ...string) *exec.Cmd {
	address := "--socket=" + r.endpoint.Address
	if _, _, err := net.SplitHostPort(r.endpoint.Address); err == nil {
		address = "--host=" + r.endpoint.Address
	}
	args = append(args, "--no-defaults", address, "--user="+r.endpoint.User, "--schema="+installSchema)
	cmd := exec.CommandContext(r.ctx, must(testserver.Build(r.ctx, program)), args...)
	cmd.Env = append(os.Environ(), "MYSQL_PWD="+r.endpoint.Password)
	return cmd
}

func (r *rig) convert(script string) string {
	return must(testserver.Output(r.command("fvgen", "convert", "--database="+r.schema), script))
}

func (r *rig) startCDC() {
	if r.dir == "" {
		dir, remove, err := testserver.TempDir()
		check(err)
		r.dir, r.removes = dir, remove
	}
	log := must(os.Create(filepath.Join(r.dir, "flexcdc.log")))
	defer log.Close()
	cmd := r.command("flexcdc")
	cmd.Stderr = log
	r.cdc = must(testserver.StartProcess(cmd))
}

func (r *rig) stopCDC() {
	if r.cdc != nil {
		r.cdc.Kill()
		r.cdc = nil
	}
}

func (r *rig) checkCDC() {
	if r.cdc == nil {
		return
	}
	select {
	case <-r.cdc.Exited():
		check(errors.New("flexcdc ended: " + string(must(os.ReadFile(filepath.Join(r.dir, "flexcdc.log"))))))
	default:
	}
}

// peakMemory returns the most that the running flexcdc has held, where the system tells.
func (r *rig) peakMemory() string {
	if r.cdc == nil {
		return ""
	}
	var kilobytes int
	if _, err := fmt.Sscan(procField(fmt.Sprintf("/proc/%d/status", r.cdc.PID()), "VmHWM"), &kilobytes); err != nil {
		return ""
	}
	return fmt.Sprintf("%d MB", kilobytes/1024)
}

// procField returns a value from a file of "name: value" lines, or nothing.
func procField(path, name string) string {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
