//go:build !js

package main

import (
	"crypto/ed25519"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
)

// expectCommand checks what a command prints, or fails with.
func expectCommand(t *testing.T, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, &out, io.Discard); err != nil {
		out.WriteString("failed: " + err.Error())
	}
	if !strings.Contains(out.String(), want) {
		t.Errorf("%q gave %q", args, &out)
	}
}

func TestASingleServersDataMovesToACluster(t *testing.T) {
	url := dbtest.PostgresURL(t)
	data, finished, id := releasedFolder(t)
	other, _, _ := releasedFolder(t)
	for i, folder := range []string{data, other} {
		t.Run("a single server", func(t *testing.T) {
			server := start(t, folder)
			awaitMatch(t, server, id, true)
			_, err := ws.Account{Server: server, Key: ed25519.NewKeyFromSeed([]byte(strings.Repeat("ab"[i:i+1], ed25519.SeedSize)))}.Rename("Zoe")
			assert.OK(t, err)
			_, err = ws.ShareFile(t.Context(), server, assets.UnitMod)
			assert.OK(t, err)
			expectCommand(t, "stop it first", "move", "--data", folder, "--database", url)
		})
	}
	expectCommand(t, "Banned", "ban", "Zoe", "--data", data)
	expectCommand(t, "--database", "move", "--data", data)
	expectCommand(t, "no single server has run", "move", "--data", t.TempDir(), "--database", url)
	expectCommand(t, " and 1 open rooms", "move", "--data", data, "--database", url)
	expectCommand(t, "Moved 0 rows, 0 records and 0 open rooms", "--database", url, "move", "--data", data)
	expectCommand(t, "already has other players", "move", "--data", other, "--database", url)
	assert.OK(t, os.Remove(filepath.Join(other, database.FileName)))
	expectCommand(t, "Moved 0 rows, 0 records", "move", "--data", other, "--database", url)

	node := start(t, t.TempDir(), "--database", url)
	awaitMatch(t, node, id, true)
	want, _ := os.ReadFile(finished) // the comparison fails without it
	if got, err := (ws.MatchLink{Server: node, ID: id}).Record(); err != nil || string(got) != string(want) {
		t.Errorf("the record has %d of %d bytes: %v", len(got), len(want), err)
	}
	if text, err := ws.Fetch(node + "/api/files/" + catalog.IDOf(assets.UnitMod).String()); string(text) != assets.UnitMod {
		t.Errorf("the shared file: %v", err)
	}
	expectCommand(t, `"Zoe"`, "bans", "--database", url)
	expectCommand(t, "pg_dump", "backup", t.TempDir(), "--database", url)
	expectCommand(t, "Removed", "remove", "match", record.FormatID(id), "--database", url)
	if _, err := (ws.MatchLink{Server: node, ID: id}).Record(); err == nil {
		t.Error("a removed match's record is served")
	}
}

func TestANodeThatIsSetUpWronglySaysWhy(t *testing.T) {
	url := dbtest.PostgresURL(t)
	expectCommand(t, "does not exist", "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--database", url+"x")
	if _, err := joinCluster(&options{database: url}, &net.TCPAddr{IP: net.IPv4zero}, rooms.Config{}, nil); err == nil || !strings.Contains(err.Error(), "--advertise") {
		t.Errorf("on every interface: %v", err)
	}
}
