//go:build !js

package routes_test

import (
	"bytes"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
)

func (s *server) wantPage(path string, status int, has, lacks string) {
	s.t.Helper()
	if got, page := s.get(path); got != status || !strings.Contains(string(page), has) || strings.Contains(string(page), lacks) {
		s.t.Errorf("%s answered %d, and should have %q and not %q:\n%s", path, got, has, lacks, page)
	}
}

func TestEachGameHasAPageAndOnlyPublicOnesAreListed(t *testing.T) {
	simulate(t, options{publicURL: "https://game.test"}, func(t *testing.T, s *server) {
		ann, bob := s.guest("SECRET", "Ann", wire.IntentCreate).signed(1, "game.test", nil), s.come("SECRET", 2)
		var ids []string
		for _, c := range []struct{ public, locked bool }{{true, false}, {false, false}, {true, true}} {
			ann.do(&wire.SetOptions{Options: wire.Options{Public: c.public}}, &wire.SetLock{Locked: c.locked})
			bob.do(&wire.SetReady{Ready: true})
			ann.do(&wire.Start{})
			wait(time.Second)
			ids = append(ids, ann.matchID())
			assert.Equal(t, "the matches to watch", len(getJSON[ws.Front](s, "/api/front").Live) == 1, len(ids) == 1)
			s.wantPage("/m/"+ann.matchID(), http.StatusNotFound, "does not have this match", "Ann")
			bob.order(surrender)
			wait(time.Second)
			ann.do(&wire.Rematch{})
		}
		for _, id := range ids {
			s.wantPage("/m/"+strings.ToUpper(id)+"/", http.StatusOK, `<meta property="og:image" content="https://game.test/m/`+id+`/map.png">`, "SECRET")
			s.wantPage("/api/matches/"+id, http.StatusOK, `"winner":1`, "SECRET")
			_, picture := s.get("/m/" + id + "/map.png")
			if config, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || config.Width < 400 {
				t.Errorf("the map is %+v, %v", config, err)
			}
		}
		for _, path := range []string{"/matches", "/p/ann", "/p/" + playerID(2), "/api/matches", "/api/matches?player=" + playerID(1), "/api/front"} {
			s.wantPage(path, http.StatusOK, ids[0], ids[1])
			s.wantPage(path, http.StatusOK, ids[0], ids[2])
		}
	})
}

func TestAWrongLinkOrALostDatabaseIsExplained(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		const never = "\x00"
		s.wantPage("/api/ladder", http.StatusOK, `"players":[]`, never)
		s.wantPage("/api/matches?player=&before=", http.StatusOK, `{"matches":[]}`, never)
		s.wantPage("/api/ladder?queue=3v3", http.StatusBadRequest, "1v1 or 2v2", never)
		s.wantPage("/api/ladder?page=0", http.StatusBadRequest, "page must be", never)
		s.wantPage("/api/matches?before=soon", http.StatusBadRequest, "before must be", never)
		s.wantPage("/api/matches/xyz", http.StatusNotFound, "16 hexadecimal digits", never)
		s.wantPage("/p/%00%ff'--", http.StatusNotFound, "No such player", never)
		s.wantPage("/ladder?queue=2V2", http.StatusOK, "Nobody has a rating", never)
		s.loseDatabase()
		s.wantPage("/ladder", http.StatusServiceUnavailable, "database is not answering", s.data)
		s.wantPage("/api/ladder", http.StatusServiceUnavailable, "database is not answering", s.data)
		s.wantPage("/api/front", http.StatusOK, `{"live":[],"recent":[]}`, never)
		s.wantPage("/readyz", http.StatusOK, "ok", never)
	})
}
