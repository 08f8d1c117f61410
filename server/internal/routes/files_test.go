//go:build !js

package routes_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/routes"
)

func (s *server) post(from byte, contentType, text string) (status int, body string) {
	s.t.Helper()
	response, err := s.from(from).Post(base+"/api/files", contentType, strings.NewReader(text))
	assert.OK(s.t, err)
	data, err := io.ReadAll(response.Body)
	assert.OK(s.t, err)
	assert.OK(s.t, response.Body.Close())
	return response.StatusCode, string(data)
}

func (s *server) wantShared(from byte, text string, want int) {
	s.t.Helper()
	if status, body := s.post(from, ws.FileType, text); status != want {
		s.t.Errorf("sharing %.40q gives %d, %s; want %d", text, status, body, want)
	}
}

func TestASharedFileComesBackAsTextUnderItsHash(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		text := "# <html><script>alert(1)</script>\n" + assets.UnitMod
		id := catalog.IDOf(text).String()
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "  \r\n")} {
			var got ws.SharedFile
			_, body := s.post(1, ws.FileType, saved)
			assert.OK(t, json.Unmarshal([]byte(body), &got))
			assert.Equal(t, "the answer", got, ws.SharedFile{ID: id, Kind: catalog.ModFile, Name: "Striders", URL: base + "/f/" + id})
		}
		s.stop()
		s.start()
		response, err := s.from(2).Get(base + "/api/files/" + strings.ToUpper(id))
		assert.OK(t, err)
		body, err := io.ReadAll(response.Body)
		assert.OK(t, err)
		assert.OK(t, response.Body.Close())
		assert.Equal(t, "the file", string(body), text)
		for name, want := range map[string]string{
			"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff", "Content-Disposition": "attachment", "Content-Security-Policy": "sandbox",
		} {
			assert.Equal(t, name+" has "+want, strings.Contains(response.Header.Get(name), want), true)
		}
		for _, path := range []string{catalog.IDOf("other").String(), "xyz"} {
			status, _ := s.get("/api/files/" + path)
			assert.Equal(t, "an unknown file", status, http.StatusNotFound)
		}
	})
}

func TestOnlyFilesThatCanBePlayedAreShared(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.wantShared(1, string(assets.Map("crossing")), http.StatusOK)
		s.wantShared(1, assets.RaidMission, http.StatusOK)
		for _, text := range []string{
			strings.Replace(assets.RaidMission, `dead = "plant"`, `dead = "nothing"`, 1),
			"", "<html>", "\xff\x00", "[map]\nterrain = '1.'", assets.PriceMod + "hp = 0", strings.Replace(assets.UnitMod, "cyl gun", "cyl mauve", 1),
		} {
			s.wantShared(1, text, http.StatusUnprocessableEntity)
		}
		s.wantShared(1, assets.PriceMod+strings.Repeat("#", catalog.MaxFileBytes+1-len(assets.PriceMod)), http.StatusRequestEntityTooLarge)
		status, _ := s.post(1, "text/plain", assets.PriceMod)
		assert.Equal(t, "a form's post", status, http.StatusUnsupportedMediaType)
	})
}

func TestSharingHasItsLimits(t *testing.T) {
	numbered := func(n, padding int) string { return fmt.Sprint(assets.PriceMod, "#", n, strings.Repeat("#", padding)) }
	simulate(t, options{perAddress: 64}, func(t *testing.T, s *server) {
		for n := range 20 {
			s.wantShared(1, numbered(n, 0), http.StatusOK)
		}
		s.wantShared(1, numbered(20, 0), http.StatusTooManyRequests)
		s.wantShared(2, numbered(20, 0), http.StatusOK)
		wait(5 * time.Second)
		s.wantShared(1, numbered(21, 0), http.StatusOK)
	})
	simulate(t, options{sharing: routes.Sharing{MaxBytes: 10 << 10}}, func(_ *testing.T, s *server) {
		s.wantShared(1, numbered(1, 6<<10), http.StatusOK)
		s.wantShared(1, numbered(2, 6<<10), http.StatusInsufficientStorage)
	})
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.wantShared(1, assets.PriceMod, http.StatusOK)
		s.stop()
		s.options.sharing.Off = true
		s.start()
		s.wantShared(1, assets.PriceMod, http.StatusForbidden)
		status, _ := s.get("/api/files/" + catalog.IDOf(assets.PriceMod).String())
		assert.Equal(t, "a file with sharing off", status, http.StatusForbidden)
	})
}

func TestARoomsMembersCanFetchItsFilesAcrossRestarts(t *testing.T) {
	simulate(t, options{sharing: routes.Sharing{Off: true}}, func(t *testing.T, s *server) {
		terrain := string(assets.Map("crossing")) + "# mine\n"
		whole, err := catalog.ParseRules([]byte(assets.UnitMod))
		assert.OK(t, err)
		ann, bob := s.enter("MODDED", "Ann", wire.IntentCreate), s.enter("MODDED", "Bob", wire.IntentPlay)
		ann.do(upload(wire.FileRules, "mod", []byte(assets.UnitMod))...).do(upload(wire.FileMap, "map", []byte(terrain))...)
		check := func() {
			t.Helper()
			files := bob.now().room.Files
			for id, want := range map[catalog.FileID]string{files.Map: terrain, files.Rules: whole.Source, files.Mod: assets.UnitMod} {
				if status, got := s.get("/api/rooms/MODDED/files/" + id.String()); string(got) != want {
					t.Errorf("the answer is %d, %.50q; want %.50q", status, got, want)
				}
			}
			for _, path := range []string{"OTHERS/files/" + catalog.FileID(files.Map).String(), "MODDED/files/" + catalog.FileID{}.String()} {
				status, _ := s.get("/api/rooms/" + path)
				assert.Equal(t, path, status, http.StatusNotFound)
			}
		}
		restart := func() {
			s.stop()
			s.start()
			ann, bob = ann.reload(), bob.reload()
		}
		check()
		restart()
		check()
		bob.do(&wire.SetReady{Ready: true})
		ann.do(&wire.Start{})
		wait(3 * time.Second)
		s.agree(40, ann, bob)
		restart()
		check()
	})
}
