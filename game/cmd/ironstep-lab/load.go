package main

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"runtime/debug"
	"time"

	"ironstep/game/internal/lab/load"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
)

const maxLoadClients, maxLoadSeconds = 20_000, 24 * 3600

// leastPerSecond keeps the wait between two matches from being taken for a stalled server.
const leastPerSecond = 0.1

// loadGCPercent makes collections rare. With 1,000 clients each holds up all of them, as if the server were late.
const loadGCPercent = 400

func setupLoad(flags *flag.FlagSet) action {
	var plan load.Plan
	flags.StringVar(&plan.Server, "server", "", "the base `URL` of a server of your own, such as http://127.0.0.1:8080")
	flags.IntVar(&plan.Matches, "matches", 1, "play `N` matches at once; with --queue, none unless this is given")
	flags.IntVar(&plan.Queue, "queue", 0, "let `N` players meet by quick match, and play")
	flags.IntVar(&plan.Spectators, "spectators", 0, "let `M` spectators join each")
	flags.IntVar(&plan.Blind, "blind", 0, "do not simulate `N` of the matches here, to spare this machine")
	flags.Float64Var(&plan.PerSecond, "per-second", 0, "start only `N` matches in each second")
	seconds := flags.Float64("seconds", 10, "play for `S` seconds once all have joined")
	from := flags.String("from", "", "go on from the end of the two-player record in `FILE`, for mid-game armies")
	flags.Func("room", "only watch the running match in the room with this `CODE`", func(typed string) (err error) {
		plan.Room, err = wire.ParseRoomCode(typed)
		return err
	})
	return func(ctx context.Context, c *console, _ []string) error {
		matchesGiven := false
		flags.Visit(func(f *flag.Flag) { matchesGiven = matchesGiven || f.Name == "matches" })
		if plan.Queue != 0 && !matchesGiven {
			plan.Matches = 0
		}
		switch base, err := url.Parse(plan.Server); {
		case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
			return usagef("--server needs a base URL, such as http://127.0.0.1:8080")
		case !(*seconds > 0 && *seconds <= maxLoadSeconds):
			return usagef("--seconds must be above 0, and at most %d", maxLoadSeconds)
		case plan.Blind < 0 || plan.Blind > max(plan.Matches, 0):
			return usagef("--blind must be from 0 to the number of --matches")
		case plan.PerSecond != 0 && !(plan.PerSecond >= leastPerSecond):
			return usagef("--per-second must be %g or more", leastPerSecond)
		case plan.Queue < 0 || plan.Queue == 1 || plan.Queue > maxLoadClients || plan.Queue > 0 && plan.Room != "":
			return usagef("--queue must be from 2 to %d, and does not go with --room", maxLoadClients)
		case plan.Queue > 0 && plan.Matches == 0 && plan.Spectators == 0 && *from == "":
		case plan.Matches < 1 || plan.Spectators < 0 || plan.Spectators > (maxLoadClients-plan.Queue)/plan.Matches-2:
			return usagef("--matches must be 1 or more and --spectators 0 or more, with at most %d clients in all", maxLoadClients)
		case plan.Room != "" && (plan.Spectators == 0 || plan.Matches != 1 || *from != ""):
			return usagef("--room needs --spectators, and goes with neither --matches nor --from")
		}
		plan.Duration = time.Duration(*seconds * float64(time.Second))
		var err error
		if *from != "" {
			if plan.Record, err = catalog.Load(*from, wire.MaxUpload, duel); err != nil {
				return err
			}
		}
		debug.SetGCPercent(loadGCPercent)
		r, err := load.Run(ctx, plan, func(text string) { c.progress("%s", text) })
		if err != nil {
			return err
		}
		text := fmt.Sprintf(`%d matches, %d turns, %d desyncs, %d reconnects
%d orders sent, %d applied
turns late at the 99th percentile: %.1f ms for players, %.1f ms for spectators
joining at the 95th percentile: %.0f ms
%.0f bytes a second to each client`, r.Matches, r.Turns, r.Desyncs, r.Reconnects, r.OrdersSent, r.OrdersApplied,
			r.TurnLateP99, r.SpectatorLateP99, r.JoinP95, r.BytesPerClientSecond)
		if r.Reconnects > 0 {
			text += fmt.Sprintf("\nat most %.0f ms between two turns; %d turns from a host that had been replaced", r.LongestGap, r.StaleTurns)
		}
		if plan.Queue > 0 {
			text += fmt.Sprintf("\n%d of %d players matched, after %.0f ms at the 95th percentile, and playing after %.0f more", r.Matched, plan.Queue, r.QueueWaitP95, r.StartWaitP95)
		}
		return c.report(r, text)
	}
}

// duel passes a record that a room can take, if it has two players.
func duel(data []byte) ([]byte, error) {
	if len(data) > wire.MaxUpload {
		return nil, fmt.Errorf("it is over a room's limit of %d MiB", wire.MaxUpload>>20)
	}
	rec, err := record.Open(data)
	if err == nil && len(rec.Players) != 2 {
		err = fmt.Errorf("it has %d players, not 2", len(rec.Players))
	}
	return data, err
}
