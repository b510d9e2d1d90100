package source

import (
	"context"
	"fmt"
	"strconv"

	"flexviews/internal/sqlrun"
)

// Setting is a server variable that capture depends on.
type Setting struct {
	Name, Have, Want string
	Fix              string
	LosesChanges     bool // while it is wrong, changes leave no trace in the binlog
}

// Err returns nil if the setting is right.
func (s Setting) Err() error {
	if s.Have == s.Want {
		return nil
	}
	return fmt.Errorf("%s is %s and must be %s", s.Name, s.Have, s.Want)
}

// Settings returns what must hold for this server's binlog to have every change, in the order of commit.
func (s *Server) Settings(ctx context.Context) ([]Setting, error) {
	settings := []Setting{s.atStart("log_bin"), s.dynamic("binlog_format", "ROW"), s.dynamic("binlog_row_image", "FULL")}
	if !s.Dialect.MariaDB {
		settings = append(settings, s.dynamic("binlog_order_commits", "ON"))
	}
	channels, err := s.channels(ctx)
	if len(channels) == 0 {
		return settings, err
	}
	settings = append(settings, s.atStart(s.either("log_replica_updates", "log_slave_updates")))
	if workers, _ := strconv.Atoi(s.Variable(s.either("replica_parallel_workers", "slave_parallel_workers"))); workers > 1 && !s.Dialect.MariaDB {
		order := s.dynamic(s.either("replica_preserve_commit_order", "slave_preserve_commit_order"), "ON")
		order.Fix = "STOP REPLICA; " + order.Fix + "; START REPLICA"
		settings = append(settings, order)
	}
	return settings, nil
}

// Writable returns the setting that lets an ordinary account write to this server.
func (s *Server) Writable() Setting { return s.dynamic("read_only", "OFF") }

// Follows reports whether this server still applies the changes of the one with that server_id.
func (s *Server) Follows(ctx context.Context, id uint32) (bool, error) {
	channels, err := s.channels(ctx)
	for _, channel := range channels {
		if channel["Source_Server_Id"]+channel["Master_Server_Id"] == fmt.Sprint(id) && channel["Replica_SQL_Running"]+channel["Slave_SQL_Running"] == "Yes" {
			return true, nil
		}
	}
	return false, err
}

func (s *Server) channels(ctx context.Context) ([]sqlrun.Record, error) {
	if s.Dialect.MariaDB {
		return sqlrun.Records(ctx, s.DB, "SHOW ALL REPLICAS STATUS")
	}
	return sqlrun.Records(ctx, s.DB, "SHOW REPLICA STATUS")
}

func (s *Server) either(name, older string) string {
	if s.Variable(name) == "" {
		return older
	}
	return name
}

func (s *Server) atStart(name string) Setting {
	return Setting{Name: name, Have: s.Variable(name), Want: "ON", LosesChanges: true, Fix: "add " + name + " to the server's option file and restart it"}
}

func (s *Server) dynamic(name, want string) Setting {
	fix := fmt.Sprintf("SET PERSIST %s = %s", name, want)
	if s.Dialect.MariaDB {
		fix = fmt.Sprintf("SET GLOBAL %s = %s, and the same in the server's option file", name, want)
	}
	return Setting{Name: name, Have: s.Variable(name), Want: want, Fix: fix}
}
