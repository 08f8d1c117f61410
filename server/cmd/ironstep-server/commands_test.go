//go:build !js

package main

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
)

// start serves a data folder until the test ends, and returns its URL.
func start(t *testing.T, data string, flags ...string) string {
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	output, writer := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, append([]string{"--listen", "127.0.0.1:0", "--data", data}, flags...), writer, io.Discard)
		_ = writer.Close()
	}()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		stop()
		assert.OK(t, <-ended)
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	assert.OK(t, err)
	_, address, _ := strings.Cut(line, "http")
	return "http" + strings.TrimSuffix(address, "/\n")
}

// releasedFolder copies the first release's data folder, and returns the id of its finished match.
func releasedFolder(t *testing.T) (data, finished string, id uint64) {
	data = t.TempDir()
	assert.OK(t, os.CopyFS(data, os.DirFS("../../../game/internal/dev/golden/testdata/0a6d5e1/server")))
	finished = filepath.Join(data, "finished", "A8M7FN.ironstep")
	file, err := os.Open(finished)
	assert.OK(t, err)
	id, err = record.Identify(file)
	assert.OK(t, err)
	assert.OK(t, file.Close())
	return data, finished, id
}

// awaitMatch returns a match once the database has it, with or without its replay.
func awaitMatch(t *testing.T, server string, id uint64, replay bool) ws.Match {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		m, err := ws.FetchMatch(server, id)
		if err == nil && !m.Pending && m.Replay == replay {
			return m
		} else if time.Now().After(deadline) {
			t.Fatalf("the match is %+v, %v", m, err)
		}
	}
}

func TestAReleasedRecordGetsAPageThatOutlastsIt(t *testing.T) {
	for wanted, age := range map[string]time.Duration{`id="watch"`: 0, `id="swept"`: 2 * time.Hour} {
		data, finished, id := releasedFolder(t)
		assert.OK(t, os.Chtimes(finished, time.Time{}, time.Now().Add(-age)))
		server := start(t, data, "--max-record-age", "1h")
		if m := awaitMatch(t, server, id, age == 0); !m.Over || m.Winner == nil || m.Rated {
			t.Errorf("the match is %+v", m)
		}
		link := ws.MatchLink{Server: server, ID: id}.String()
		if page, err := ws.Fetch(link); !strings.Contains(string(page), "<h1>Ann vs Bot (Easy)</h1>") || !strings.Contains(string(page), wanted) {
			t.Errorf("its page lacks %s: %s, %v", wanted, page, err)
		}
		_, err := ws.Fetch(link + "/map.png")
		assert.OK(t, err)
	}
}

func TestCommandsWorkBesideARunningServer(t *testing.T) {
	data, _, id := releasedFolder(t)
	server, backup := start(t, data), filepath.Join(t.TempDir(), "backup")
	awaitMatch(t, server, id, true)
	command := func(want string, args ...string) {
		t.Helper()
		var out strings.Builder
		if err := run(t.Context(), append(args, "--data", data), &out, io.Discard); err != nil {
			out.WriteString("failed: " + err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q gave %q", args, &out)
		}
	}
	account := ws.Account{Server: server, Key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	self := func(answer ws.Self, err error) ws.Self {
		t.Helper()
		assert.OK(t, err)
		return answer
	}
	player := self(account.Rename("Rude Name")).ID

	command(`Renamed "Rude Name"`, "rename", "rude name", "Kind")
	command(`Banned "Kind" (`+player, "ban", "KIND", "for a test")
	command("for a test", "bans")
	if got := self(account.Block(wire.PlayerID(1))); got.Name != "Kind" || !got.Banned || len(got.Blocked) != 1 {
		t.Errorf("the player is %+v", got)
	}
	command("Lifted", "unban", player)
	command("Copied the database and", "backup", backup)
	command("failed: "+backup+" is not a new or empty folder", "backup", backup)
	cup, err := account.OrderCup(ws.CupOrder{Verb: ws.CupMake, Terms: ws.CupTerms{Kind: ws.Knockout, Title: "Rude Cup", Players: 4}})
	assert.OK(t, err)
	if export, err := account.Export(); !strings.Contains(string(export), cup.ID) {
		t.Errorf("the export lacks the player's cup: %s, %v", export, err)
	}
	command(`Removed the cup "Rude Cup"`, "remove", "cup", ws.CupLink{Server: server, ID: cup.ID}.String())
	command(`Removed "Kind"`, "remove", "player", "Kind")
	command("Removed the match", "remove", "match", ws.MatchLink{Server: server, ID: id}.String())
	command(`failed: the player "Kind" is not found`, "ban", "Kind")
	command("failed: usage: ironstep-server rename", "rename", "Kind")
	command("is not a name", "rename", player, " ")
	for _, path := range []string{"/m/ID", "/api/matches/ID", "/api/matches/ID/record", "/api/rooms/A8M7FN/record", "/p/" + player, "/c/" + cup.ID} {
		if _, err := ws.Fetch(server + strings.Replace(path, "ID", record.FormatID(id), 1)); err == nil {
			t.Errorf("%s is still there", path)
		}
	}

	account.Server = start(t, backup)
	awaitMatch(t, account.Server, id, true)
	if export, err := account.Export(); !strings.Contains(string(export), `"name":"Kind"`) {
		t.Errorf("from the backup the player is %s, %v", export, err)
	}
	assert.OK(t, account.Delete())
	if got := self(account.Show()); got.Name != "" {
		t.Errorf("after deleting, the player is %+v", got)
	}
}
