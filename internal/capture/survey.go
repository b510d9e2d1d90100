package capture

import (
	"context"
	"slices"

	"flexviews/internal/binlog"
	"flexviews/internal/ddl"
	"flexviews/internal/logstore"
	"flexviews/internal/rowimage"
)

// survey is a reading of the catalog's logs and unanswered signals, which counts once the binlog has been read up to the
// moment when it was made. It covers those that do not come through the binlog: at a start, after a lost stretch, from
// a session that logs no full rows, and on a server that is not the source.
type survey struct {
	signals []int64
	logs    []logstore.Log
	known   []string        // the logs that were being written when it was made
	news    map[string]bool // the logs that the binlog has told of since
	until   binlog.Position
}

func (s *session) startSurvey(ctx context.Context) (err error) {
	if !s.Remote() {
		if err := s.catalog.Pulse(ctx); err != nil {
			return err
		}
	}
	next := &survey{known: s.tables.Logs(), news: map[string]bool{}}
	if next.signals, err = s.catalog.Unanswered(ctx); err != nil {
		return err
	}
	if next.logs, err = s.catalog.Logs(ctx); err != nil {
		return err
	}
	head, err := s.Source.Head(ctx)
	next.until, s.survey, s.resurvey = head.Position, next, false
	return err
}

func (v *survey) lists(name string) bool {
	return slices.ContainsFunc(v.logs, func(log logstore.Log) bool { return log.Name == name })
}

func (s *session) finishSurvey(ctx context.Context) error {
	done := s.survey
	s.survey, s.signals = nil, append(s.signals, done.signals...)
	for _, name := range done.known {
		if !done.news[name] && !done.lists(name) {
			if err := s.tables.DropLog(ctx, name); err != nil {
				return err
			}
		}
	}
	for _, log := range done.logs {
		if !done.news[log.Name] {
			if err := s.tables.SetLog(ctx, log, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// catalogRows takes rows of the install's own tables. It relies on the order of their first columns.
func (s *session) catalogRows(ctx context.Context, table mapped, event binlog.Event) error {
	// Before startedAt, the binlog may hold the rows of an earlier install that had the same schema.
	switch name := table.name.Table; {
	case name == "catalog_format":
		s.startOver = s.startOver || s.caughtUp
	case name == "mvlogs", name == "mview_signal" && event.Kind == binlog.Insert && s.caughtUp,
		name == "cdc_position" && event.Kind == binlog.Update && s.writer.Awaited != 0:
		format, err := rowimage.ParseFormat(table.data)
		if err != nil {
			return err
		}
		for images := format.Images(event.Kind, event.Data); images.Next(); {
			if name == "mview_signal" {
				s.signals = append(s.signals, images.Int(0))
			} else if name == "cdc_position" && images.Sign > 0 && images.Int(1) == s.writer.Awaited && !s.caughtUp {
				s.writer.Awaited = 0
			} else if name == "mvlogs" && (images.Sign > 0 || event.Kind == binlog.Delete) {
				if err := s.logRow(ctx, &images); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *session) logRow(ctx context.Context, row *rowimage.Images) error {
	const columns = 6
	if len(row.Fields) < columns || !row.Complete(columns) {
		s.resurvey = true
		return nil
	}
	log := logstore.Log{
		ID: row.Int(0), Table: ddl.Name{Schema: string(row.Fields[1]), Table: string(row.Fields[2])}, Name: string(row.Fields[3]),
		Active: row.Int(4) != 0, Remote: row.Int(5) != 0,
	}
	if s.survey != nil {
		if !s.caughtUp && !s.tables.HasLog(log.Name) && !s.survey.lists(log.Name) {
			return nil
		}
		s.survey.news[log.Name] = true
	}
	if row.Sign < 0 {
		return s.tables.DropLog(ctx, log.Name)
	}
	return s.tables.SetLog(ctx, log, false)
}
