// Package monitor serves flexcdc's Prometheus metrics and its health check.
package monitor

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"flexviews/internal/capture"
)

// stuckAfter is longer than any one wait of a sound capture.
const stuckAfter = 20 * time.Second

// Listen serves /metrics and /healthz on an address until the context ends. It returns the address that it got.
func Listen(ctx context.Context, address string, report func() capture.Report) (net.Addr, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry(report), promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		now := report()
		if trouble := trouble(now); trouble != "" {
			http.Error(w, trouble, http.StatusServiceUnavailable)
		} else {
			_, _ = fmt.Fprintln(w, now.State)
		}
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() { _ = server.Serve(listener) }()
	return listener.Addr(), nil
}

// trouble says why capture is not sound, or nothing.
func trouble(r capture.Report) string {
	switch idle := time.Since(r.Active); {
	case r.State == capture.Failing:
		return "failing: " + r.Error
	case idle > stuckAfter:
		return fmt.Sprintf("stuck: no progress for %.0f seconds", idle.Seconds())
	}
	return ""
}

func registry(report func() capture.Report) *prometheus.Registry {
	all := prometheus.NewRegistry()
	all.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, value func(capture.Report) float64) {
		all.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "flexcdc", Name: name, Help: help}, func() float64 { return value(report()) }))
	}
	counter := func(name, help string, value func(capture.Report) int64) {
		all.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Namespace: "flexcdc", Name: name, Help: help}, func() float64 { return float64(value(report())) }))
	}
	one := map[bool]float64{true: 1}
	gauge("healthy", "1 if the health check passes.", func(r capture.Report) float64 { return one[trouble(r) == ""] })
	gauge("standby", "1 while another flexcdc captures.", func(r capture.Report) float64 { return one[r.State == capture.Standby] })
	gauge("lag_seconds", "How far capture is behind the server.", func(r capture.Report) float64 {
		if trouble(r) == "" {
			return r.Behind.Seconds()
		}
		return (r.Behind + time.Since(r.Active)).Seconds()
	})
	gauge("uow_id", "The last transaction that was logged.", func(r capture.Report) float64 { return float64(r.UOW) })
	counter("transactions_total", "Transactions logged.", func(r capture.Report) int64 { return r.Totals.Units })
	counter("rows_total", "Row images logged.", func(r capture.Report) int64 { return r.Totals.Rows })
	counter("gaps_total", "Gaps recorded.", func(r capture.Report) int64 { return r.Totals.Gaps })
	counter("failures_total", "Times that capture failed and started again.", func(r capture.Report) int64 { return r.Failures })
	return all
}
