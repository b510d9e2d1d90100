package capture

import (
	"context"
	"sync"
	"time"

	"flexviews/internal/api"
)

// purgeInBackground deletes consumed log rows now and then, until the returned function is called.
func (s *session) purgeInBackground(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var done sync.WaitGroup
	done.Go(func() {
		routines := api.New(s.Target.DB).In(s.Schema)
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(min(max(s.Retention/2, time.Second), time.Minute)):
			}
			if err := routines.PurgeLogs(ctx, int64(s.Retention.Seconds())); err != nil && ctx.Err() == nil {
				s.Logger.Warn("the purge failed and will be tried again", "error", err)
			}
		}
	})
	return func() {
		cancel()
		done.Wait()
	}
}
