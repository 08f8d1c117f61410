//go:build !js

package community

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
)

func TestNoRequestActsForAnotherPlayerServerOrMoment(t *testing.T) {
	each(t, func(t *testing.T, n node, another func() node) {
		n.claim(ann, "Ann")
		stranger := newNode(t, dbtest.SQLite(t)())
		used := n.request(ann, ws.ActRename, "Ann")
		_, err := another().Serve(t.Context(), here, used) // any server of the database takes it, once
		assert.OK(t, err)

		for name, spoil := range map[string]func(r *ws.Request){
			"another's signature":        func(r *ws.Request) { key := r.Key; r.Sign(bob.private()); r.Key = key },
			"no signature":               func(r *ws.Request) { r.Signature = nil },
			"a short key":                func(r *ws.Request) { r.Key = r.Key[:5] },
			"a changed action":           func(r *ws.Request) { *r = *n.request(ann, ws.ActShow, ""); r.Action = ws.ActDelete },
			"a changed subject":          func(r *ws.Request) { *r = *n.request(ann, ws.ActRename, "Ann"); r.Subject = "Fool" },
			"a request that was used":    func(r *ws.Request) { *r = *used },
			"another server's challenge": func(r *ws.Request) { *r = *stranger.request(ann, ws.ActDelete, "") },
			"another server's name":      func(r *ws.Request) { r.Host = "other.test"; r.Sign(ann.private()) },
			"that name corrected":        func(r *ws.Request) { r.Host = "other.test"; r.Sign(ann.private()); r.Host = hostName },
			"an old challenge": func(r *ws.Request) {
				id, _, _ := strings.Cut(r.Challenge, ".")
				r.Challenge = fmt.Sprintf("%s.%d.A", id, time.Now().Add(-challengeTime-time.Minute).Unix())
				r.Sign(ann.private())
			},
		} {
			r := n.request(ann, ws.ActDelete, "")
			spoil(r)
			if _, err := n.Serve(t.Context(), here, r); !errors.Is(err, ErrUnproven) {
				t.Errorf("%s gave %v", name, err)
			}
		}
		n.ask(bob, ws.ActDelete, ann.id())
		assert.Equal(t, "what he gets of her name", n.ask(bob, ws.ActRename, "Ann").Name, "Ann 2")
		assert.Equal(t, "her name", n.ask(ann, ws.ActShow, "").Name, "Ann")
	})
}

// A server that does not know its own name can be told any in a request.
func TestASignaturePassedOnUnderAnotherServersNameIsAGuests(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		public := ann.key().Public
		_, err := n.Claim(t.Context(), Hosts{Asked: hostName}.Key(public, hostName), "Ann")
		assert.OK(t, err)
		relay := Hosts{Own: []string{"127.0.0.1"}, Asked: "other.test"}
		assert.Equal(t, "passed on", n.Admit(t.Context(), relay.Key(public, "other.test"), "Ann").Guest, true)
		assert.Equal(t, "by the server's own address", n.Admit(t.Context(), relay.Key(public, "127.0.0.1"), "Ann").Guest, false)
		r := n.request(ann, ws.ActDelete, "")
		r.Host = "other.test"
		r.Sign(ann.private())
		_, err = n.Serve(t.Context(), relay, r)
		assert.Equal(t, "a request passed on", err, ErrUnproven)
	})
}

func TestAPlayerBlocksExportsAndDeletes(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		n.claim(ann, "Ann")
		n.claim(bob, "Bob")
		n.enter(won(1, ann, bob))
		private := won(2, ann, cat)
		private.Listed, private.Queue = false, wire.Unrated
		n.enter(private)

		assert.Equal(t, "her blocks", n.ask(ann, ws.ActBlock, bob.id()).Blocked, []ws.Blocked{{ID: bob.id(), Name: "Bob"}})
		admitted := n.Admit(t.Context(), ann.key(), "Ann")
		assert.Equal(t, "whom rooms keep from her", []bool{admitted.Blocks(bob.key().Player()), admitted.Blocks(cat.key().Player())}, []bool{true, false})
		_, err := n.Serve(t.Context(), here, n.request(ann, ws.ActBlock, "Bob"))
		assert.Equal(t, "a block by name is refused", errors.Is(err, ErrRequest), true)
		export := n.ask(ann, ws.ActExport, "")
		if len(export.Matches) != 2 || len(export.Ratings) != 1 || len(export.Blocked) != 1 || export.Host != hostName || len(export.Key) == 0 {
			t.Errorf("her export is %+v", export)
		}
		assert.Equal(t, "after an unblock", len(n.ask(ann, ws.ActUnblock, bob.id()).Blocked), 0)

		n.ask(ann, ws.ActBlock, cat.id())
		n.ask(ann, ws.ActDelete, "")
		n.enter(won(3, ann, bob)) // which was under way
		left, _ := json.Marshal([]any{n.match(1), n.match(2), n.match(3), n.ask(bob, ws.ActExport, ""), n.ladder()})
		if text := string(left); strings.Contains(text, ann.id()) || strings.Contains(text, "Ann") || strings.Contains(text, "Seat 1") {
			t.Errorf("she is still in %s", left)
		}
		if export := n.ask(ann, ws.ActExport, ""); export.Name != "" || len(export.Matches)+len(export.Ratings)+len(export.Blocked) > 0 {
			t.Errorf("her export is still %+v", export)
		}
		assert.Equal(t, "his losses stay", n.ask(bob, ws.ActShow, "").Ratings[0].Losses, 2)
		assert.Equal(t, "her name is free", n.claim(cat, "Ann"), "Ann")
	})
}

func FuzzServe(f *testing.F) {
	n := newNode(f, dbtest.SQLite(f)())
	n.claim(ann, "Ann")
	for _, action := range []ws.Action{ws.ActRename, ws.ActBlock, ws.ActDelete, "\x00"} {
		f.Add(string(action), ann.id(), "")
		f.Add(string(action), "Ann\xff'--", "\x00")
	}
	f.Fuzz(func(t *testing.T, action, subject, challenge string) {
		n.t = t
		r := n.request(bob, ws.Action(action), subject)
		r.Challenge += challenge
		r.Sign(bob.private())
		if self, err := n.Serve(t.Context(), here, r); self.Name == "Ann" || err != nil && !errors.Is(err, ErrRequest) && !errors.Is(err, ErrUnproven) {
			t.Errorf("got %+v, %v", self, err)
		}
		assert.Equal(t, "her name", n.ask(ann, ws.ActShow, "").Name, "Ann")
	})
}
