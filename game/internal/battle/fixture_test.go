package battle

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/render"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// window is a size of screen, and how it is worked.
type window struct {
	width, height float64
	touch         bool
	language      i18n.Language
}

func laptop() window { return window{1280, 720, false, i18n.English} }
func phone() window  { return window{390, 844, true, i18n.English} }

// piece is something that stands on the test map from the start.
type piece struct {
	kind  string
	owner sim.Seat
	x, y  int32
}

// field returns a 48 by 40 map of open ground, with ore at (13..16, 24..27) and a pond at (28..30, 26..28).
// edit may change its rows.
func field(t testing.TB, edit func(rows [][]byte)) *rules.Map {
	rows := make([][]byte, 40)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", 48))
	}
	for y := range 4 {
		copy(rows[24+y][13:], "oooo")
		copy(rows[26+min(y, 2)][28:], "~~~")
	}
	rows[18][20], rows[4][42] = '1', '2'
	if edit != nil {
		edit(rows)
	}
	m, err := rules.ParseMap(fmt.Appendf(nil, "format = 1\n[map]\nname = \"Field\"\nterrain = \"\"\"\n%s\n\"\"\"\n", bytes.Join(rows, []byte("\n"))))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// sandbox is a game for seat 0, against an enemy that does nothing. Seat 0's headquarters is in
// the middle of the first view, at (20.5, 18.5); the pieces get the ids from 2.
func sandbox(t testing.TB, pieces ...piece) session.Game {
	r := catalog.Standard()
	game := session.Game{
		Setup: sim.Setup{
			Rules: r, Map: field(t, nil), Sandbox: true,
			Seats: []sim.SeatSetup{{Faction: 0, Team: 1, Credits: 9000}, {Faction: 1, Team: 2, Start: 1}},
		},
		Players: []record.Player{{Name: "Ann"}, {Name: "Borislav the Bold", Colour: 1}},
	}
	for _, p := range append([]piece{{"hq", 0, 19, 17}}, pieces...) {
		game.Setup.Spawns = append(game.Setup.Spawns, sim.Spawn{Kind: r.Kind(p.kind).Index, Owner: p.owner, At: fixed.Cell{X: p.x, Y: p.y}})
	}
	return game
}

// player works a match screen through the real input queue, at 5 frames a second.
type player struct {
	*uitest.Driver
	*Screen
	touch bool
	left  bool // Options.Leave has been called
	still bool // frames let no time pass for the match
}

// play runs body with a screen on game, in a bubble where time passes only with frames.
func play(t *testing.T, w window, game session.Game, options Options, body func(*player)) {
	synctest.Test(t, func(t *testing.T) {
		match, err := session.Skirmish(game)
		if err != nil {
			t.Fatal(err)
		}
		body(open(t, w, platform.Memory{}, match, options))
	})
}

func open(t testing.TB, w window, storage platform.Storage, match *session.Match, options Options) *player {
	u := ui.New(textedit.Plain{})
	if w.language == i18n.Chinese {
		font, err := os.ReadFile("../../../assets/fonts/NotoSansSC.otf") // the wasm build does not embed it
		if err := errors.Join(err, u.SetChinese(font)); err != nil {
			t.Fatal(err)
		}
	}
	p := &player{touch: w.touch, still: match.Kind() == session.Live}
	options.Leave = func() { p.left = true }
	p.Screen = New(screen.NewEnv(u, storage, w.language), match, render.New(), options)
	advance := func(now time.Duration) {
		if !p.still {
			time.Sleep(uitest.FrameTime)
		}
		p.Screen.Advance(now)
	}
	p.Driver = uitest.NewLoop(t, u, w.width, w.height, advance, func() {
		p.Screen.Update()
		if p.loaded() && u.In.Event.Kind == input.None {
			p.renderer.Arrange(p.frame())
		}
	})
	if w.touch {
		p.Frame(input.Event{Kind: input.FingerDown}, input.Event{Kind: input.Blur})
	}
	return p
}

// ground returns where the middle of a cell is on screen.
func (p *player) ground(x, y int32) ui.Point { return p.rig.OnScreen(fixed.Cell{X: x, Y: y}.Centre()) }

func (p *player) entity(id sim.ID) *fog.Entity {
	p.Helper()
	e := p.view.Entity(id)
	if e == nil {
		p.Fatalf("entity %d is not in the view", id)
	}
	return e
}

// on returns where an entity is on screen.
func (p *player) on(id sim.ID) ui.Point {
	p.Helper()
	return p.rig.OnScreen(p.entity(id).Pos)
}

// mouse presses a button at the first point, moves along the rest and lets go, all within one frame.
func (p *player) mouse(b input.Button, mods input.Mods, path ...ui.Point) {
	events := []input.Event{{Kind: input.MouseDown, Button: b, Pos: path[0], Mods: mods}}
	for _, at := range path[1:] {
		events = append(events, input.Event{Kind: input.MouseMove, Pos: at, Mods: mods})
	}
	p.Frame(append(events, input.Event{Kind: input.MouseUp, Button: b, Pos: path[len(path)-1], Mods: mods})...)
}

// hit is a click, or a tap, after which the next is no double one.
func (p *player) hit(at ui.Point) {
	if p.touch {
		p.Frame(finger(input.FingerDown, 0, at), finger(input.FingerUp, 0, at))
	} else {
		p.mouse(input.Left, 0, at)
	}
	p.wait(400 * time.Millisecond)
}

// push hits each widget in turn.
func (p *player) push(ids ...string) {
	p.Helper()
	for _, id := range ids {
		p.hit(p.At(id))
	}
}

// order sends the selection to a point in the usual way.
func (p *player) order(at ui.Point) {
	if p.touch {
		p.hit(at)
		return
	}
	p.mouse(input.Right, 0, at)
	p.wait(400 * time.Millisecond)
}

func (p *player) hover(at ui.Point) {
	p.Frame(input.Event{Kind: input.MouseMove, Pos: at})
	p.wait(400 * time.Millisecond)
}

func (p *player) key(k ebiten.Key) { p.Key(k, 0) }

func finger(kind input.Kind, id int, at ui.Point) input.Event {
	return input.Event{Kind: kind, Finger: id, Pos: at}
}

func (p *player) wait(d time.Duration) {
	for end := p.UI.In.Now + d; p.UI.In.Now < end; {
		p.Frame()
	}
}

// until plays frames until done, for at most five minutes of the match.
func (p *player) until(what string, done func() bool) {
	p.Helper()
	for end := p.UI.In.Now + 5*time.Minute; !done(); p.Frame() {
		if p.UI.In.Now > end {
			p.Fatalf("never: %s; on screen: %v", what, p.texts())
		}
	}
}

func (p *player) texts() (texts []string) {
	for _, l := range p.u.Labels() {
		texts = append(texts, l.Text)
	}
	return texts
}

func (p *player) wantSelected(ids ...sim.ID) {
	p.Helper()
	if !slices.Equal(p.cmd.IDs(), ids) {
		p.Errorf("selected %v, want %v", p.cmd.IDs(), ids)
	}
}

func (p *player) wantText(text string) {
	p.Helper()
	if !p.Shows(text) {
		p.Errorf("%q is not among %q", text, p.texts())
	}
}

// wantTasks checks what the world has an entity doing.
func (p *player) wantTasks(id sim.ID, verbs ...sim.Verb) {
	p.Helper()
	var got []sim.Verb
	for _, task := range p.entity(id).Tasks {
		got = append(got, task.Verb)
	}
	if !slices.Equal(got, verbs) {
		p.Errorf("the %s has the tasks %v, want %v", p.entity(id).Kind.ID, got, verbs)
	}
}

func (p *player) owns(kind string) int {
	return int(p.view.Players[0].Holdings.Owned[p.view.Rules.Kind(kind).Index])
}
