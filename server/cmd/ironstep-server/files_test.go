//go:build !js

package main

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
)

func wantStatus(t *testing.T, err error, want int) {
	t.Helper()
	if refusal, ok := errors.AsType[*ws.StatusError](err); !ok || refusal.Status != want {
		t.Errorf("got %v, want the status %d", err, want)
	}
}

func TestTheOperatorRemovesASharedFile(t *testing.T) {
	ctx, data := t.Context(), t.TempDir()
	server := start(t, data)
	command := func(args ...string) string {
		var out strings.Builder
		assert.OK(t, run(ctx, append(args, "--data", data), &out, io.Discard))
		return out.String()
	}
	rude, err := ws.ShareFile(ctx, server, assets.PriceMod)
	assert.OK(t, err)
	other, err := ws.ShareFile(ctx, server, assets.UnitMod)
	assert.OK(t, err)
	if list := command("files"); !strings.Contains(list, rude.ID.String()+"  mod") || !strings.Contains(list, `"Cheap Tanks"`) {
		t.Errorf("the list is %q", list)
	}
	if said := command("remove", "file", rude.String()); !strings.HasPrefix(said, "Removed") {
		t.Errorf("removing says %q", said)
	}
	if said := command("remove", "file", strings.ToUpper(rude.ID.String())); !strings.HasPrefix(said, "There is no file") {
		t.Errorf("removing again says %q", said)
	}
	_, err = rude.Fetch(ctx)
	wantStatus(t, err, http.StatusGone)
	_, err = ws.ShareFile(ctx, server, strings.ReplaceAll(assets.PriceMod, "\n", "\r\n"))
	wantStatus(t, err, http.StatusGone)
	if text, err := other.Fetch(ctx); text != assets.UnitMod {
		t.Errorf("the other file is %q, %v", text, err)
	}
}

func TestTheOperatorTurnsSharingOff(t *testing.T) {
	_, err := ws.ShareFile(t.Context(), start(t, t.TempDir(), "--no-sharing"), assets.PriceMod)
	wantStatus(t, err, http.StatusForbidden)
}
