//go:build !js

// Package metrics names what the server measures, for Prometheus. It may import net/wire and store.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"ironstep/net/wire"
	"ironstep/server/internal/store"
)

// The reasons for turning down an HTTP request. The others in Refusals are a wire.Reason.
const (
	BadHandshake    = "handshake"
	TooManyRequests = "too_many_requests"
)

// The reasons in Drops.
const (
	Silent     = "silent"
	SlowReader = "slow_reader"
	OverBudget = "over_budget"
)

// Metrics is one server's measurements. It is safe for concurrent use, and serves them over HTTP.
type Metrics struct {
	http.Handler
	auto promauto.Factory

	Rooms, Matches, Connections prometheus.Gauge
	Passed                      prometheus.Gauge
	Turns, Resumed, Panics      prometheus.Counter
	StoreErrors, Throttled      prometheus.Counter
	SentBytes, ReceivedBytes    prometheus.Counter
	Desyncs                     prometheus.Counter
	DatabaseErrors              prometheus.Counter
	ResultsWaiting, Seeking     prometheus.Gauge
	QueueWait                   prometheus.Histogram
	Refusals, Drops             *prometheus.CounterVec // by reason
	TurnLate                    prometheus.Histogram
}

// New returns metrics that all stand at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(prometheus.WrapRegistererWithPrefix("ironstep_", registry))
	gauge := func(name, help string) prometheus.Gauge {
		return auto.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	byReason := func(name, help string, reasons ...string) *prometheus.CounterVec {
		counters := auto.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"reason"})
		for _, reason := range reasons {
			counters.WithLabelValues(reason) // a rate misses a series' first step unless it starts at zero
		}
		return counters
	}
	refusals := []string{BadHandshake, TooManyRequests}
	for _, reason := range wire.Reasons() {
		refusals = append(refusals, string(reason))
	}
	return &Metrics{
		auto:           auto,
		Handler:        promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		Rooms:          gauge("rooms", "Open rooms."),
		Matches:        gauge("matches", "Running matches."),
		Connections:    gauge("connections", "Open sockets."),
		Passed:         gauge("passed_connections", "Open sockets that are passed on to another node."),
		Turns:          counter("turns_total", "Turns sealed."),
		Resumed:        counter("resumed_matches_total", "Matches resumed from their records."),
		Panics:         counter("room_panics_total", "Rooms closed by a panic."),
		StoreErrors:    counter("store_errors_total", "Failures to write or remove a file."),
		Throttled:      counter("throttled_messages_total", "Messages held back by a connection's rate limit."),
		SentBytes:      counter("sent_bytes_total", "Message bytes sent."),
		ReceivedBytes:  counter("received_bytes_total", "Message bytes received."),
		Desyncs:        counter("desyncs_total", "Hash mismatches that clients have reported."),
		DatabaseErrors: counter("database_errors_total", "Failures to store a result or a name."),
		ResultsWaiting: gauge("results_waiting", "Finished matches that the database has yet to take."),
		Refusals:       byReason("refusals_total", "Connections and requests turned down.", refusals...),
		Drops:          byReason("dropped_connections_total", "Connections that the server cut.", Silent, SlowReader, OverBudget),
		Seeking:        gauge("seeking", "Sockets that look for a quick match."),
		QueueWait: auto.NewHistogram(prometheus.HistogramOpts{
			Name:    "queue_wait_seconds",
			Help:    "From the start of a search for a quick match until its room was open.",
			Buckets: []float64{1, 2, 5, 10, 30, 60, 120, 300},
		}),
		TurnLate: auto.NewHistogram(prometheus.HistogramOpts{
			Name:    "turn_late_seconds",
			Help:    "From when a turn was due until it was queued for the players.",
			Buckets: []float64{.001, .002, .005, .01, .02, .05, .1, .25, 1},
		}),
	}
}

// WatchBudgets adds the gauges of the server's two budgets, which are read at each scrape.
func (m *Metrics) WatchBudgets(bufferBytes, roomBytes func() int) {
	watch := func(name, help string, read func() int) {
		m.auto.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	watch("buffer_bytes", "Unsent messages and unfinished uploads.", bufferBytes)
	watch("room_bytes", "The estimated memory of all matches and uploaded files.", roomBytes)
}

// WatchNode adds the series of a cluster's node, which are read at each scrape.
func (m *Metrics) WatchNode(status func() store.Status) {
	gauge := func(name, help string, read func(store.Status) float64) {
		m.auto.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return read(status()) })
	}
	counter := func(name, help string, read func(store.Status) int64) {
		m.auto.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read(status())) })
	}
	gauge("nodes", "The nodes that this one knows of, with itself.", func(s store.Status) float64 { return float64(s.Nodes) })
	gauge("vacant_rooms", "Open rooms that no node holds.", func(s store.Status) float64 { return float64(s.Vacant) })
	gauge("record_lag_seconds", "The age of the oldest thing that the database may lack.", func(s store.Status) float64 { return s.Lag.Seconds() })
	gauge("database_up", "1 while this node can reach the database.", func(s store.Status) float64 {
		if s.Connected {
			return 1
		}
		return 0
	})
	counter("adopted_rooms_total", "Rooms taken over from a node that has left or been evicted.", func(s store.Status) int64 { return s.Adopted })
	counter("lost_rooms_total", "Rooms that this node has lost by being evicted.", func(s store.Status) int64 { return s.Lost })
	counter("batch_bytes_total", "The bytes of records and rooms given to the database.", func(s store.Status) int64 { return s.Bytes })
}
