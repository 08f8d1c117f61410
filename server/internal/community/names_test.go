//go:build !js

package community

import (
	"errors"
	"regexp"
	"slices"
	"sync"
	"testing"

	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
)

func TestANameAndItsLookAlikesBelongToOneKey(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		assert.Equal(t, "the first to ask", n.claim(ann, "  Bill\x00 "), "Bill")
		for _, typed := range []string{"Bill", "bill", "BiII", "Вill", "B i l l", "Bi\u200bll", "Ｂｉｌｌ", "Bíll"} {
			for _, key := range []Key{bob.key(), {}} {
				if got := n.Admit(t.Context(), key, typed).Names[0]; got[len(got)-2:] != " 2" {
					t.Errorf("%q is let in as %q", typed, got)
				}
			}
		}
		assert.Equal(t, "its owner, in another case", n.Admit(t.Context(), ann.key(), "BILL").Names[0], "BILL")
		assert.Equal(t, "the next two", []string{n.claim(bob, "Bill"), n.claim(cat, "Bill")}, []string{"Bill 2", "Bill 3"})
		if offered := n.Admit(t.Context(), Key{}, "Bill").Names; offered[0] != "Bill 4" || slices.Contains(offered, "Bill 2") {
			t.Errorf("a guest is offered %q", offered)
		}
		n.claim(bob, "Bob")
		assert.Equal(t, "a number stays", n.claim(cat, "Bill"), "Bill 3")
		n.claim(ann, "Ann")
		assert.Equal(t, "a name that was given up", n.claim(dan, "Bill"), "Bill")
	})
}

func TestNobodyOwnsTheNameOfThoseWhoHaveTypedNone(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		n.storeUse(t.Context(), ann.key(), "Commander")
		assert.Equal(t, "another in a room", n.Admit(t.Context(), bob.key(), "Commander").Names[0], "Commander")
		rated := n.claim(ann, "Commander")
		if !regexp.MustCompile(`^Commander \d{4}$`).MatchString(rated) || n.claim(ann, "指挥官") != rated {
			t.Errorf("on the ladder she is %q, and then %q", rated, n.claim(ann, "指挥官"))
		}
	})
}

func TestServersThatAreAskedForOneNameAtOnceGiveItToOne(t *testing.T) {
	each(t, func(t *testing.T, n node, another func() node) {
		n.claim(100, "First") // so that all are past the migrations
		got := make([]string, 6)
		var all sync.WaitGroup
		for i := range got {
			n := another()
			all.Go(func() {
				p, err := n.Claim(t.Context(), person(i+1).key(), "Ace")
				if got[i] = p.Name; err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		slices.Sort(got)
		assert.Equal(t, "the names", got, []string{"Ace", "Ace 2", "Ace 3", "Ace 4", "Ace 5", "Ace 6"})
	})
}

func TestTheOperatorBansRenamesAndRemoves(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		ctx := t.Context()
		n.claim(ann, "Rude")
		n.claim(bob, "Bob")
		n.enter(won(1, ann, bob))

		_, err := n.Rename(ctx, "rude", "B0b")
		assert.Equal(t, "a rename to a look-alike fails", err != nil, true)
		_, err = n.Rename(ctx, "rude", "Kind")
		assert.OK(t, err)
		assert.Equal(t, "her name", []string{n.claim(ann, "Rude"), n.Admit(ctx, ann.key(), "Rude").Names[0], n.match(1).Players[0].Name}, []string{"Kind", "Kind", "Kind"})

		_, err = n.Ban(ctx, ann.id(), "rudeness")
		assert.OK(t, err)
		_, err = n.Claim(ctx, ann.key(), "Ann")
		assert.Equal(t, "the ban holds", errors.Is(err, ErrBanned) && n.Admit(ctx, ann.key(), "Ann").Banned, true)
		assert.Equal(t, "the ladder", n.ladder(), []string{"1 Bob 1338 0-1"})
		assert.Equal(t, "his rank", n.ask(bob, ws.ActShow, "").Ratings[0].Rank, 1)
		assert.Equal(t, "deleting herself lifts no ban", n.ask(ann, ws.ActDelete, "").Banned, true)
		_, err = n.Unban(ctx, ann.id())
		assert.OK(t, err)
		assert.Equal(t, "she starts afresh", n.claim(ann, "Ann"), "Ann")

		assert.OK(t, n.RemoveMatch(ctx, 1))
		assert.OK(t, n.Enter(ctx, won(1, ann, bob)))
		_, err = n.Match(ctx, 1)
		assert.Equal(t, "a removed match stays away", errors.Is(err, ErrNotFound), true)
		assert.Equal(t, "the ladder without it", n.ladder(), nil)
	})
}
