package battle

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/render"
	"ironstep/render/rendertest"
	"ironstep/sim"
)

var shots = flag.String("shots", "", "save a picture of every state of the screen in this `folder`")

// TestMain opens a display only for pictures.
func TestMain(m *testing.M) {
	if flag.Parse(); *shots == "" {
		os.Exit(m.Run())
	}
	rendertest.Main(m)
}

// darkroom returns a function that runs a job outside any bubble of time, where Ebitengine's threads are.
func darkroom(t *testing.T) func(job func()) {
	jobs, done := make(chan func()), make(chan struct{})
	t.Cleanup(func() { close(jobs) })
	go func() {
		for job := range jobs {
			job()
			done <- struct{}{}
		}
	}()
	return func(job func()) {
		jobs <- job
		<-done
	}
}

// lateGame has a full base with a superweapon, a mixed army (ids 10 to 18), and a fight at its edge.
func lateGame(t testing.TB) session.Game {
	return sandbox(t,
		piece{"power_plant", 0, 16, 13}, piece{"power_plant", 0, 19, 13}, piece{"power_plant", 0, 22, 13}, piece{"refinery", 0, 14, 19},
		piece{"factory", 0, 24, 16}, piece{"radar", 0, 15, 16}, piece{"warp_gate", 0, 11, 13}, piece{"barracks", 0, 25, 12},
		piece{"light_tank", 0, 19, 22}, piece{"light_tank", 0, 20, 22}, piece{"heavy_tank", 0, 21, 22}, piece{"artillery", 0, 19, 23},
		piece{"engineer", 0, 20, 23}, piece{"rifleman", 0, 21, 23}, piece{"base_truck", 0, 22, 21}, piece{"harvester", 0, 17, 23},
		piece{"gun_turret", 0, 28, 20}, piece{"heavy_tank", 1, 32, 21}, piece{"shield_dome", 1, 42, 3}, piece{"hq", 1, 38, 3},
	)
}

// crowd is a full match of eight, in two teams.
func crowd(t testing.TB, seat int) session.Game {
	game := sandbox(t)
	game.Setup.Sandbox, game.Setup.Spawns, game.Setup.Seats, game.Players, game.Seat = false, nil, nil, nil, seat
	game.Setup.Map = field(t, func(rows [][]byte) {
		for i, c := range []byte("345678") {
			rows[4+i/3*30][5+i%3*14] = c
		}
	})
	for i := range sim.MaxSeats {
		game.Setup.Seats = append(game.Setup.Seats, sim.SeatSetup{Team: sim.Team(1 + i%2), Start: int32(i), Credits: 125000})
		game.Players = append(game.Players, record.Player{Name: fmt.Sprint("Player ", i+1), Colour: i})
	}
	return game
}

// duel is a full match of two.
func duel(t testing.TB) session.Game {
	game := crowd(t, 0)
	game.Setup.Seats, game.Players = game.Setup.Seats[:2], game.Players[:2]
	return game
}

// tour is a walk through states of the screen; see is called at each.
type tour struct {
	name    string
	game    func(t testing.TB) session.Game
	options Options
	walk    func(p *player, see func(state string))
}

func tours() []tour {
	foundry := func(t testing.TB) session.Game {
		game := sandbox(t)
		game.Setup.Seats[0].Faction = 1
		return game
	}
	surrender := func(p *player) {
		p.push("do.menu", "pause.surrender", "surrender.confirm")
		p.wait(3 * time.Second)
	}
	ways := Options{Rematch: func() {}}
	return []tour{
		{"base", lateGame, Options{}, walkBase},
		{"foundry", foundry, Options{}, func(p *player, see func(string)) {
			for i := range hud.ResearchTab + 1 {
				p.showTab(hud.ResearchTab - i)
				see((hud.ResearchTab - i).ID())
			}
		}},
		{"book", lateGame, Options{}, func(p *player, see func(string)) {
			p.push("do.menu", "pause.book")
			see("tree")
			p.push("book.kind.barracks")
			see("building")
			p.menu.book.Show(p.view.Rules.Kind("beam_tank"))
			p.Frame()
			see("measuring")
			p.until("the fights are over", func() bool { return !p.Shows(p.menu.T("book.measuring")) })
			see("unit")
		}},
		{"grand", grandBattle, Options{}, func(p *player, see func(string)) {
			see("start")
			if hud.Phone(p.u) {
				p.push("tab.army")
				see("kinds")
			}
			p.push("army.rifleman")
			see("selected")
		}},
		{"gifts", func(t testing.TB) session.Game { return crowd(t, 0) }, Options{}, func(p *player, see func(string)) {
			p.push("do.menu")
			see("menu")
			p.push("pause.gifts")
			see("allies")
		}},
		{"tutorial", lessonGame, Options{}, func(p *player, see func(string)) { p.match.SetSpeed(4); p.learn(see) }},
		{"stranded", lessonGame, Options{}, func(p *player, see func(string)) {
			p.match.SetSpeed(4)
			p.push("tutorial.skip", "tutorial.skip", "tutorial.skip", "tutorial.skip")
			see("replace")
			p.learnUntil("factory")
			p.command(sim.Sell, "hq")
			p.wait(time.Second)
			see("rescue")
		}},
		{"errand", errand, missionWays(), walkErrand},
		{"errand", errand, missionWays(), walkLostErrand},
		{"sale", duel, ways, func(p *player, see func(string)) {
			p.cmd.Use(command.Tool{Verb: sim.Sell}, command.Aim{Target: 1}, false)
			p.wait(time.Second)
			p.Widget("sell.confirm")
			see("last")
		}},
		{"duel", duel, ways, func(p *player, see func(string)) { surrender(p); see("result") }},
		{"crowd", func(t testing.TB) session.Game { return crowd(t, 0) }, ways, func(p *player, see func(string)) {
			surrender(p)
			see("knocked-out")
		}},
		{"watch", func(t testing.TB) session.Game { return crowd(t, wire.NoSeat) }, Options{}, func(p *player, see func(string)) {
			if p.Has("tab.players") {
				p.push("tab.players")
			}
			see("players")
		}},
	}
}

func walkBase(p *player, see func(string)) {
	p.push("tab.vehicles", "build.heavy_tank", "build.heavy_tank", "build.light_tank")
	if p.touch {
		p.Frame(finger(input.FingerDown, 0, p.At("build.beam_tank")))
		p.wait(600 * time.Millisecond)
	} else {
		p.hover(p.At("build.beam_tank"))
	}
	see("cards")
	p.Frame(input.Event{Kind: input.Blur})

	p.push("tab.defences", "build.gun_turret")
	p.cmd.Set(10, 11, 12, 13, 14, 15, 16, 17)
	p.controls.selected()
	p.Frame()
	p.push("group.new")
	p.order(p.ground(23, 20))
	if p.Has("orders.more") {
		p.push("orders.more")
	}
	see("army")
	p.cmd.Set(12)
	p.wait(8 * time.Second)
	see("unit")
	p.key(ebiten.KeyPause)
	see("paused")
	p.key(ebiten.KeyPause)

	p.key(ebiten.KeyW)
	if !p.touch {
		p.hover(p.ground(22, 18))
	}
	see("place")
	p.push("do.menu")
	see("menu")
	p.push("pause.surrender")
	see("surrender")
}

// windows returns the four usual sizes in both languages, and the least sizes.
func windows() (all []window) {
	for _, language := range []i18n.Language{i18n.English, i18n.Chinese} {
		all = append(all, window{390, 844, true, language}, window{844, 390, true, language},
			window{1280, 720, false, language}, window{2560, 1440, false, language})
	}
	return append(all, window{360, 640, true, i18n.English}, window{640, 360, false, i18n.English}, window{880, 560, false, i18n.English})
}

func (w window) String() string { return fmt.Sprintf("%vx%v-%s", w.width, w.height, w.language) }

// inspector returns a function that checks the layout of a state, and with -shots saves its picture.
func (p *player) inspector(w window, name string, develop func(job func())) func(state string) {
	return func(state string) {
		for _, fault := range p.Faults() {
			p.Errorf("%s: %s", state, fault)
		}
		if *shots != "" {
			develop(func() { p.shoot(w, filepath.Join(*shots, name+"-"+state+".png")) })
		}
	}
}

func TestLayout(t *testing.T) {
	develop := darkroom(t)
	for _, w := range windows() {
		for _, tour := range tours() {
			name := fmt.Sprintf("%s-%v", tour.name, w)
			t.Run(name, func(t *testing.T) {
				play(t, w, tour.game(t), tour.options, func(p *player) { tour.walk(p, p.inspector(w, name, develop)) })
			})
		}
	}
}

func (p *player) shoot(w window, path string) {
	picture := rendertest.Capture(p.TB, int(w.width), int(w.height), func(dst *ebiten.Image) {
		p.renderer.SetOptions(render.Options{Quality: render.High, Still: true})
		p.paint(dst)
		p.u.Draw(dst)
	})
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, picture), os.WriteFile(path, file.Bytes(), 0o644)); err != nil {
		p.Error(err)
	}
}
