//go:build !js

// Ironstep-server serves the game's page and hosts its rooms. docs/hosting.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/wire"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/quick"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/routes"
	"ironstep/server/internal/store"
	"ironstep/sim"
	"ironstep/web"
)

var version = "dev" // set by the linker

const (
	sweepEvery   = time.Minute
	drainTime    = 2 * time.Second  // for downloads under way at a stop
	downloadTime = 15 * time.Minute // for one response
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "ironstep-server:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o, err := parseFlags(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; see --help", err)
	}
	if o.version {
		_, err := fmt.Fprintf(stdout, "ironstep-server %s (protocol %d, simulation %d)\n", version, wire.Version, sim.Version)
		return err
	}
	if o.command != nil {
		return runCommand(ctx, o.data, o.database, o.command, stdout)
	}
	log := slog.New(slog.NewTextHandler(stderr, nil))
	if o.logJSON {
		log = slog.New(slog.NewJSONHandler(stderr, nil))
	}

	// The ports come first: a second server on the same one must fail before it touches a record.
	listener, err := net.Listen("tcp", o.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer func() { _ = listener.Close() }()
	config := o.hub
	config.Log, config.NewBot = log, host.Bots(bot.Parse, bot.Profile.New)
	config.Metrics, config.Addresses = metrics.New(), limits.NewAddresses(o.maxPerAddress)
	failed := make(chan error, 2)
	if o.metricsListen != "" {
		listener, err := net.Listen("tcp", o.metricsListen)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --metrics-listen", err)
		}
		defer serve(listener, config.Metrics, config, failed)()
		log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	}

	site, err := web.Embedded()
	if err != nil {
		log.Warn("serving no page", "error", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	kept, err := openStorage(o, bound, config)
	if err != nil {
		return err
	}
	defer kept.close()
	db, files := kept.db, kept.records
	if config.Store = kept.rooms; kept.node != nil {
		config.Cluster = kept.node
	}
	people := community.New(community.Config{DB: db, Records: files, Metrics: config.Metrics, Log: log})
	config.Community = people
	tournaments := cups.New(db, people, log)
	defer people.Start()()
	hub, err := rooms.NewHub(config)
	if err != nil {
		return err
	}
	defer hub.Close()
	defer tournaments.Start(hub)()
	front := routes.Routes{Site: site, Hub: hub, Store: files, DB: db, Community: people, Cups: tournaments, Addresses: config.Addresses, Proxies: o.proxies, Metrics: config.Metrics}
	front.Cluster = kept.node
	front.Sharing = routes.Sharing{Off: o.noSharing, MaxBytes: o.sharedMB << 20}
	front.PublicURL, front.LANURLs = o.publicURL, func() []string { return lanURLs(bound, lanAddresses()) }
	front.Quick = quick.New(quick.Config{DB: db, Rooms: hub, Metrics: config.Metrics, Log: config.Log})
	defer front.Quick.Start()()
	defer serve(listener, front.Handler(), config, failed)()
	if kept.node != nil {
		// The rooms move first, and do not wait for the downloads that are under way.
		defer hub.Close()
		defer kept.node.Drain()
	}

	log.Info("serving", "address", listener.Addr().String(), "data", o.data, "version", version)
	for _, url := range urls(bound, o.publicURL) {
		_, _ = fmt.Fprintln(stdout, "Ironstep is at", url)
	}
	for {
		sweep(ctx, o, config, files, people)
		select {
		case <-time.After(sweepEvery):
		case err := <-failed:
			return err
		case <-ctx.Done():
			log.Info("stopping; open rooms " + kept.fate())
			return nil
		}
	}
}

// serve answers on a listener until the function that it returns is called.
func serve(listener net.Listener, handler http.Handler, config rooms.Config, failed chan<- error) (stop func()) {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadTimeout: config.HandshakeTime, WriteTimeout: downloadTime, IdleTimeout: config.IdleTime,
	}
	go func() { failed <- server.Serve(listener) }()
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), drainTime)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}

// sweep expires old records whose results are in the database, and forgets quiet addresses.
func sweep(ctx context.Context, o *options, config rooms.Config, records store.Archive, people *community.Community) {
	now := time.Now()
	config.Addresses.Sweep(now)
	var before time.Time
	if o.recordAge > 0 {
		before = now.Add(-o.recordAge)
	}
	removed, err := records.Expire(ctx, before, o.recordsMB<<20, func(id uint64) error { return people.EnterRecord(ctx, id) })
	if err != nil && ctx.Err() == nil {
		config.Metrics.StoreErrors.Inc()
		config.Log.Error("cannot expire records", "error", err)
	}
	if removed > 0 {
		config.Log.Info("records expired", "count", removed)
	}
}
