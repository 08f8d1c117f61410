//go:build !js

package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"ironstep/server/internal/limits"
	"ironstep/server/internal/rooms"
)

const (
	// An address's buffers take two of the largest keyframes that a client accepts.
	addressBufferBytes, serverBufferBytes = 32 << 20, 96 << 20
	addressesToFillMemory                 = 8
	// maxRecordBytes is about six hours of eight players. A record is read whole to be resumed.
	maxRecordBytes = 64 << 20
)

type options struct {
	listen, metricsListen, data string
	publicURL                   string
	database, advertise         string
	command                     []string // with its operands; none to serve
	version, logJSON            bool
	maxPerAddress               int
	proxies                     limits.Proxies
	recordAge                   time.Duration
	roomMemoryMB                int
	sharedMB                    int64
	noSharing                   bool
	recordsMB                   int64
	hub                         rooms.Config // its limits
}

// parseFlags returns flag.ErrHelp once it has written the help.
func parseFlags(args []string, help io.Writer) (*options, error) {
	o := new(options)
	flags := flag.NewFlagSet("ironstep-server", flag.ContinueOnError)
	flags.StringVar(&o.listen, "listen", "127.0.0.1:8080", "the `address` to serve on; :8080 lets other machines in")
	flags.StringVar(&o.data, "data", defaultData(), "the `folder` for records and the database")
	flags.StringVar(&o.metricsListen, "metrics-listen", "", "serve Prometheus metrics on this `address`")
	flags.BoolVar(&o.logJSON, "log-json", false, "log JSON objects instead of key=value lines")
	flags.BoolVar(&o.version, "version", false, "print the version")
	flags.IntVar(&o.maxPerAddress, "max-per-address", 64, "one address's connections, and its rooms; 0 lifts every per-address limit")
	flags.IntVar(&o.hub.MaxRooms, "max-rooms", 1000, "rooms on the server")
	flags.IntVar(&o.hub.MaxConnections, "max-connections", 10000, "sockets on the server")
	flags.IntVar(&o.hub.MaxSpectators, "max-spectators", 1000, "spectators in one room")
	flags.IntVar(&o.hub.MaxMatchCPU, "max-match-cpu", 25, "the `percent` of one core above which a match is slowed down; 0 lifts the limit")
	flags.IntVar(&o.roomMemoryMB, "max-room-memory-mb", 1024, "the estimated memory of all matches and uploaded files; 0 lifts the limit")
	flags.DurationVar(&o.hub.HandshakeTime, "handshake-timeout", 30*time.Second, "time for a request to arrive, and for a new socket to speak")
	flags.DurationVar(&o.hub.IdleTime, "idle-timeout", 90*time.Second, "time for which a socket may be silent")
	flags.DurationVar(&o.hub.AbandonTime, "abandon-after", 10*time.Minute, "time for which a match runs with nobody connected")
	flags.DurationVar(&o.recordAge, "max-record-age", 30*24*time.Hour, "remove finished records older than this; 0 keeps them")
	flags.Int64Var(&o.recordsMB, "max-records-mb", 2048, "remove the oldest finished records above this total; 0 keeps them")
	flags.BoolVar(&o.noSharing, "no-sharing", false, "take and serve no shared maps, mods or missions")
	flags.Int64Var(&o.sharedMB, "max-shared-mb", 512, "the total of shared files, above which no more are taken; 0 lifts the limit")
	flags.Func("public-url", "the `URL` in shared links, such as https://play.example.com", func(text string) (err error) {
		o.publicURL, err = parsePublicURL(text)
		return err
	})
	flags.StringVar(&o.database, "database", "", "be one of several nodes that share the PostgreSQL at this `URL`")
	flags.Func("advertise", "the `URL` at which the other nodes reach this one; by default that of --listen", func(text string) (err error) {
		o.advertise, err = parsePublicURL(text)
		return err
	})
	flags.Func("trusted-proxies", "comma-separated addresses or `networks` whose X-Forwarded-For is believed", o.proxies.Set)
	flags.Func("allow-origin", "comma-separated other `hosts`, such as *.example.com, whose pages may open sockets", func(list string) error {
		o.hub.Origins = append(o.hub.Origins, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		return nil
	})

	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprint(help, "Usage: ironstep-server [flags] [command]\n\nServes Ironstep's page and hosts its rooms. ",
			"A command works on the data folder instead, also beside a running server:\n\n", commandHelp(), "\nFlags:\n\n")
		flags.SetOutput(help)
		flags.PrintDefaults()
	case err != nil:
	case flags.NArg() > 0:
		o.command = flags.Args()
	case o.data == "" && !o.version:
		err = errors.New("this user has no home folder, so --data is needed")
	case min(o.hub.HandshakeTime, o.hub.IdleTime, o.hub.AbandonTime) <= 0:
		err = errors.New("--handshake-timeout, --idle-timeout and --abandon-after must be above zero")
	case o.advertise != "" && o.database == "":
		err = errors.New("--advertise is for a node of a cluster, and needs --database")
	case min(o.hub.MaxRooms, o.hub.MaxConnections) <= 0:
		err = errors.New("--max-rooms and --max-connections must be above zero")
	default:
		flags.Visit(func(f *flag.Flag) {
			if strings.HasPrefix(f.Value.String(), "-") {
				err = fmt.Errorf("--%s cannot be %s", f.Name, f.Value)
			}
		})
	}
	o.hub.MaxRecordBytes = maxRecordBytes
	o.hub.Buffers.Total, o.hub.Memory.Total = serverBufferBytes, o.roomMemoryMB<<20
	if o.maxPerAddress > 0 {
		o.hub.Buffers.PerAddress, o.hub.Memory.PerAddress = addressBufferBytes, o.hub.Memory.Total/addressesToFillMemory
	}
	return o, err
}

// defaultData is under the user's data folder, or empty if there is none.
func defaultData() string {
	base, err := os.UserConfigDir() // which on Windows and macOS is for data too
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = os.UserHomeDir()
		base = cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(base, ".local", "share"))
	}
	if err != nil && !filepath.IsAbs(base) {
		return ""
	}
	return filepath.Join(base, "ironstep", "server")
}
