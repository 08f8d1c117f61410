//go:build !js

package app

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui/uitest"
)

var (
	walks     = flag.Int("walks", 40, "how many seeds TestWhateverPeopleDo walks")
	firstWalk = flag.Uint64("first-walk", 1, "its first seed")
)

const (
	walkSteps = 40
	mostTabs  = 4
)

// TestWhateverPeopleDo takes several whole clients and a server through what people do, in an order that a
// seed decides, and holds them to the promises in walk_promises_test.go after every step.
func TestWhateverPeopleDo(t *testing.T) {
	for seed := *firstWalk; seed < *firstWalk+uint64(*walks); seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			inTown(t, func(town *town) {
				w := &walk{town: town, dice: rand.New(rand.NewPCG(seed, 0)), promises: newPromises(town)}
				t.Cleanup(func() {
					if t.Failed() {
						t.Logf("go test ./game/internal/app -run WhateverPeopleDo -walks 1 -first-walk %d\n%s", seed, strings.Join(w.steps, "\n"))
					}
				})
				w.run()
			})
		})
	}
}

type walk struct {
	*town
	dice     *rand.Rand
	promises *promises
	people   []*browser
	codes    []string // of the rooms that have been made
	steps    []string
}

func pick[T any](dice *rand.Rand, among []T) T { return among[dice.IntN(len(among))] }

func (w *walk) run() {
	for range 3 {
		w.people = append(w.people, w.person(pick(w.dice, []string{"", "", "Ann", "Bob"})))
	}
	w.begin()
	for range walkSteps {
		w.step()
		w.wait(uitest.FrameTime)
		w.promises.check(w.people)
	}
	for _, b := range w.people {
		b.fill(false)
		b.line.stall(0)
	}
	for _, c := range w.tabs {
		w.note(c, "looks for the title")
		c.findTheTitle()
	}
	w.promises.check(w.people)
	w.promises.checkRecords(w.people)
}

// begin starts most walks in a room or a match, which chance alone would seldom reach.
func (w *walk) begin() {
	owner := w.people[0].open("")
	depth := w.dice.IntN(6)
	if w.note(owner, "begins at depth %d", depth); depth == 0 {
		return
	}
	code := owner.create()
	for _, setUp := range [][]string{delay30, {"lobby.options.takeover", "lobby.options.takeover.on"}, {"lobby.map", "maps.for.4", "maps.four-fords", "lobby.seat3.holder", "lobby.seat3.holder.easy"}} {
		if w.dice.IntN(3) == 0 && owner.Has(setUp[0]) {
			owner.press(setUp...)
		}
	}
	guest := w.people[1].join(code)
	if guest.wait(time.Second); guest.Has("rename.close") {
		guest.Click("rename.close")
	}
	if w.codes = append(w.codes, code); depth > 1 {
		w.start(owner, guest)
	}
}

func (w *walk) note(c *tab, format string, args ...any) {
	who := fmt.Sprintf("%s person %d, tab %d (%s, %s): ", time.Now().Format("04:05.0"), slices.Index(w.people, c.browser), slices.Index(w.tabs, c), c.app.state, c.app.screen.Name())
	w.steps = append(w.steps, who+fmt.Sprintf(format, args...))
}

func (w *walk) step() {
	if len(w.tabs) == 0 {
		w.openTab(nil)
	}
	c := pick(w.dice, w.tabs)
	if c.app.state.InRoom() && !slices.Contains(w.codes, c.app.visit.room.Link().Code) {
		w.codes = append(w.codes, c.app.visit.room.Link().Code)
	}
	choices := []struct {
		weight int
		do     func(*tab)
	}{
		{30, w.pressAnything}, {25, w.pressOnward}, {6, w.pressKey}, {8, w.chat}, {5, w.surrender}, {4, w.save},
		{6, w.openTab}, {5, w.reload}, {3, w.closeTab}, {3, w.stall}, {1, w.restart}, {2, w.fillStore}, {2, w.linger},
	}
	roll := w.dice.IntN(100)
	for _, choice := range choices {
		if roll -= choice.weight; roll < 0 {
			choice.do(c)
			return
		}
	}
}

// outside matches the buttons that reach beyond the client: the clipboard, the window, the machine's files
// and other servers.
var outside = regexp.MustCompile(`copy|fullscreen|\.quit$|\.import$|\.file$|^rooms\.server$`)

func (c *tab) usable() (ids []string) {
	for _, widget := range c.UI.Widgets() {
		if !widget.Disabled && !outside.MatchString(widget.ID) {
			ids = append(ids, widget.ID)
		}
	}
	return ids
}

func (w *walk) press(c *tab, ids ...string) {
	for _, id := range ids {
		if !c.Has(id) {
			return
		}
		w.note(c, "presses %s", id)
		w.promises.pressing(c, id)
		c.Click(id)
	}
}

func (w *walk) pressAnything(c *tab) {
	if ids := c.usable(); len(ids) > 0 {
		w.press(c, pick(w.dice, ids))
	}
}

// onward matches the buttons that lead to another screen.
var onward = regexp.MustCompile(`^(title\.(play|tutorial|campaign|rejoin|continue|multiplayer|records)|lobby\.(start|ready)|rooms\.(create|join\..*|watch\..*)|elsewhere\..*|` +
	`campaign\.brief|briefing\.(start|invite|resume)|pause\.(retry|restart)|result\..*|records\.(tab\..*|\d\..*)|control\.(play|host)|do\.(menu|take_control)|pause\.(leave|resume)|.*\.(confirm|ok)|skirmish\.start)$`)

func (w *walk) pressOnward(c *tab) {
	if ids := slices.DeleteFunc(c.usable(), func(id string) bool { return !onward.MatchString(id) }); len(ids) > 0 {
		w.press(c, pick(w.dice, ids))
	}
}

func (w *walk) pressKey(c *tab) {
	key := pick(w.dice, []ebiten.Key{ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyEnter, ebiten.KeyF1, ebiten.KeySpace, c.app.env.Keys.Chords(keys.Pause)[0].Key})
	w.note(c, "presses the key %v", key)
	c.Key(key, 0)
}

func (w *walk) surrender(c *tab) { w.press(c, "do.menu", "pause.surrender", "surrender.confirm") }
func (w *walk) save(c *tab)      { w.press(c, "do.menu", "pause.save", "pause.resume") }

// chat lets another step happen between typing a line and sending it.
func (w *walk) chat(c *tab) {
	field, switcher := "lobby.chat", "lobby.audience"
	if !c.Has(field) {
		field, switcher = "chat.text", "chat.team"
		w.press(c, "do.chat")
	}
	if w.dice.IntN(2) == 0 {
		w.press(c, switcher)
	}
	if !c.Has(field) || !c.app.state.InRoom() {
		return
	}
	c.Click(field)
	team, private := c.Has(switcher) && c.Widget(switcher).Selected, c.Shows(c.app.env.T("watch.chat_hint"))
	text := w.promises.newLine(c, team, private)
	w.note(c, "types %s; for the team: %v; for spectators: %v", text, team, private)
	c.typeAtOnce(text)
	if other := pick(w.dice, w.tabs); other != c {
		pick(w.dice, []func(*tab){w.pressAnything, w.surrender, w.pressOnward})(other)
	}
	c.Key(ebiten.KeyEnter, 0)
	if c.Has(field) { // so that what was refused is not sent later, to an audience that the walk has not noted
		c.Key(ebiten.KeyA, input.Ctrl)
		c.Key(ebiten.KeyBackspace, 0)
	}
}

func (w *walk) openTab(*tab) {
	if len(w.tabs) == mostTabs {
		w.closeTab(pick(w.dice, w.tabs))
	}
	b, path := pick(w.dice, w.people), ""
	if len(w.codes) > 0 {
		path = pick(w.dice, []string{"/r/", "/r/", "/w/"}) + pick(w.dice, w.codes)
	}
	w.note(b.open(b.server+path), "has opened %q", path)
}

func (w *walk) reload(c *tab) {
	w.note(c, "reloads")
	c.reload()
}

func (w *walk) closeTab(c *tab) {
	w.note(c, "closes")
	c.close()
}

func (w *walk) stall(c *tab) {
	d := pick(w.dice, []time.Duration{time.Second, 3 * time.Second, 8 * time.Second})
	w.note(c, "stalls for %v", d)
	c.browser.line.stall(d)
}

func (w *walk) restart(c *tab) {
	w.note(c, "sees the server restart")
	w.server.Restart()
}

func (w *walk) fillStore(c *tab) {
	full := c.browser.shelf.Failure.Load() == nil
	w.note(c, "has a full store: %v", full)
	c.browser.fill(full)
}

// linger lets time pass with no frames, as in hidden tabs.
func (w *walk) linger(c *tab) {
	d := pick(w.dice, []time.Duration{6 * time.Second, 22 * time.Second})
	w.note(c, "is hidden for %v, as all are", d)
	time.Sleep(d)
}
