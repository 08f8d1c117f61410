//go:build linux

package e2e_test

import (
	"regexp"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/lab/load"
	"ironstep/net/record"
	"ironstep/net/ws"
)

func TestAMatchThatEndsOnAFullDiskIsWholeAndSyncedAfterwards(t *testing.T) {
	server := e2e.StartServer(t)
	synced, code := server.TraceSyncs(t), ""
	_, err := load.Run(t.Context(), load.Plan{Server: server.URL, Matches: 1, Duration: time.Second}, func(doing string) {
		if playing(doing) && code == "" {
			code = onlyRoom(t, server)
			server.LimitFiles("0")
		}
	})
	check(t, err)
	served, err := ws.Record(server.URL, code)
	check(t, err)
	if _, err := ws.Fetch(server.URL + "/readyz"); err == nil {
		t.Error("the server is ready with a full disk")
	}

	server.LimitFiles("unlimited")
	for _, file := range []string{`running/\.` + code + `\.room\d+`, "running", `finished/` + code + `\.ironstep`, "finished"} {
		e2e.Await(t, file+" to be synced", func() bool { return regexp.MustCompile(`fsync\(.*/` + file + ">").MatchString(synced()) })
	}
	server.Kill()
	meanwhile, err := record.Open(served)
	if check(t, err); meanwhile.Truncated || server.Record(code).Whole != meanwhile.Whole {
		t.Errorf("%d bytes were served meanwhile, and %d are on disk", meanwhile.Whole, server.Record(code).Whole)
	}
}
