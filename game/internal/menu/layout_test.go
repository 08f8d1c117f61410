//go:build !js

package menu

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/menu/backdrop"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/render"
	"ironstep/render/rendertest"
	"ironstep/sim"
)

var shots = flag.String("shots", "", "save a picture of every page in this `folder`")

func TestMain(m *testing.M) { rendertest.Main(m) }

func pages() map[string]func(*rig) {
	listings := []ws.Listing{
		{Code: "WM7QK4", State: "lobby", Players: 3, Open: 5, Owner: "Ann", Map: "Crown"},
		{Code: "B2XHTD", State: "playing", Players: 2, Spectators: 112, Tick: 14500, Owner: "铁锤老王", Map: "Four Fords"},
		{Code: "ZZ9PLR", State: "lobby", Players: 2, Owner: "Борис", Map: "random"},
		{Code: "K3MNPQ", State: "finished", Players: 4, Spectators: 1, Owner: "Zoë", Map: "Salt Pan"},
	}
	crown := func(r *rig) {
		r.Click("title.skirmish")
		r.tab("skirmish.tab.map")
		r.Click("skirmish.map", "maps.for.8", "maps.crown")
	}
	settings := func(tab string) func(*rig) { return func(r *rig) { r.Click("title.settings", "settings.tab."+tab) } }
	return map[string]func(*rig){
		"title":        func(*rig) {},
		"title-rejoin": func(r *rig) { r.unfinished = r.Link() },
		"title-every":  func(r *rig) { r.unfinished = r.Link(); r.shelve() },
		"title-ring":   func(r *rig) { r.Key(ebiten.KeyTab, 0); r.Key(ebiten.KeyTab, 0) },
		"challenges":   func(r *rig) { r.Click("title.challenges") },
		"campaign-new": func(r *rig) { r.Click("title.campaign") },
		"campaign-won": func(r *rig) { r.winStory(); r.menu.ShowCampaign() },
		"ending":       func(r *rig) { r.winStory(); r.menu.ShowEnding(); r.Frame(); r.Click("ending.next", "ending.next") },
		"survival": func(r *rig) {
			r.env.Progress.Best["survival.normal"] = 12345
			r.Click("title.challenges", "challenges.survival")
		},
		"daily":            func(r *rig) { r.keepStreak(); r.Click("title.challenges", "challenges.daily") },
		"hill":             func(r *rig) { r.Click("title.challenges", "challenges.hill"); r.tab("skirmish.tab.map") },
		"lobby-mission":    func(r *rig) { r.showCoop(1) },
		"lobby-briefing":   func(r *rig) { r.showCoop(2); r.tab("lobby.tab.briefing") },
		"gauntlet-new":     func(r *rig) { r.Click("title.challenges", "challenges.gauntlet") },
		"gauntlet":         func(r *rig) { r.showGauntlet(6) },
		"gauntlet-locked":  func(r *rig) { r.showGauntlet(1); r.Click("gauntlet.rung10") },
		"gauntlet-won":     func(r *rig) { r.showGauntlet(10) },
		"replays":          func(r *rig) { r.shelve(); r.Click("title.records") },
		"saves":            func(r *rig) { r.shelve(); r.Click("title.records", "records.tab.saves") },
		"saves-delete":     func(r *rig) { r.shelve(); r.Click("title.records", "records.tab.saves", "records.0.delete") },
		"saves-none":       func(r *rig) { r.Click("title.records", "records.tab.saves"); r.settle() },
		"skirmish":         func(r *rig) { r.Click("title.skirmish") },
		"grand":            func(r *rig) { r.Click("title.grand") },
		"grand-army":       func(r *rig) { r.Click("title.grand"); r.tab("skirmish.tab.options"); r.Click("skirmish.army") },
		"skirmish-eight":   func(r *rig) { crown(r); r.tab("skirmish.tab.players"); r.Click("skirmish.seat1.holder") },
		"skirmish-map":     crown,
		"skirmish-options": func(r *rig) { r.Click("title.skirmish"); r.tab("skirmish.tab.options") },
		"skirmish-match":   func(r *rig) { crown(r); r.tab("skirmish.tab.options"); r.Click("skirmish.options.match") },
		"lobby-match": func(r *rig) {
			r.showLobby(3)
			r.state.Options.Match = sim.Options{Fog: sim.ExploredFog, MaxTier: 2, Forces: sim.NoForces, ShortGame: true, TimeLimit: 36000}
			r.state.Seats[0].Handicap = 20
			r.tab("lobby.tab.options")
			r.Click("lobby.options.match")
		},
		"maps": func(r *rig) { r.Click("title.skirmish"); r.tab("skirmish.tab.map"); r.Click("skirmish.map") },
		"maps-own": func(r *rig) {
			r.stock()
			r.Click("title.skirmish")
			r.tab("skirmish.tab.map")
			r.Click("skirmish.map", "maps.for.own")
		},
		"files-none": func(r *rig) { r.Click("title.files") },
		"files":      func(r *rig) { r.stock(); r.Click("title.files", "files.tab.mod"); r.Frame() },
		"files-new":  func(r *rig) { r.Click("title.files", "files.tab.mod", "files.new") },
		"file-map":   func(r *rig) { r.menu.ShowFile(r.file(valley()), testServer) },
		"file-mod":   func(r *rig) { r.stock(); r.menu.ShowFile(r.file(assets.UnitMod), "") },
		"text":       func(r *rig) { r.Click("title.files", "files.tab.mod", "files.new", "new.price") },
		"text-reference": func(r *rig) {
			r.Click("title.files", "files.tab.mod", "files.new", "new.price", "text.reference")
			r.Click("reference.query")
			r.Type("tank cost")
		},
		"file-mission":    func(r *rig) { r.menu.ShowFile(r.file(assets.RaidMission), testServer) },
		"text-fault":      func(r *rig) { r.menu.ShowFile(r.file(brokenMod), ""); r.Frame(); r.Click("file.edit") },
		"lobby-own-files": func(r *rig) { r.showLobby(3); r.bringFiles(valley(), assets.PriceMod) },
		"lobby-own-rules": func(r *rig) { r.showLobby(3); r.bringFiles(valley(), assets.UnitMod); r.Click("lobby.own_rules") },
		"rooms":           func(r *rig) { r.showRooms(listings, nil) },
		"title-alive":     func(r *rig) { r.unfinished = r.Link(); r.shelve(); r.enliven() },
		"quick":           func(r *rig) { r.menu.ShowQuick(); r.await(r.env.T("quick.crowd", 128, 3)) },
		"quick-waiting":   func(r *rig) { r.showSearch(wire.Mode1v1, wire.StageSeeking) },
		"quick-party":     func(r *rig) { r.showSearch(wire.ModeCoop, wire.StageAlone) },
		"quick-ready":     func(r *rig) { r.showReadyCheck() },
		"quick-gathering": func(r *rig) { r.showLobby(1); r.menu.ShowGathering(r) },
		"ladder":          func(r *rig) { r.showLadder() },
		"matches":         func(r *rig) { r.showLadder(); r.Click("ranks.tab.watch"); r.await(r.env.T("ranks.live")) },
		"player":          func(r *rig) { r.showLadder(); r.Click("ranks.rank1"); r.await(r.env.T("ranks.record", 120, 7)) },
		"profile":         func(r *rig) { r.showLadder(); r.Click("ranks.me"); r.await(r.env.T("ranks.record", 120, 7)) },
		"rooms-none":      func(r *rig) { r.showRooms(nil, nil) },
		"rooms-down":      func(r *rig) { r.showRooms(nil, errors.New("refused")) },
		"message": func(r *rig) {
			r.showRooms(nil, nil)
			r.menu.Tell(r.env.T("trouble.join"), r.env.T("room_refusal.too_many"))
		},
		"connecting": func(r *rig) { r.menu.ShowLobby(r) },
		"offer": func(r *rig) {
			r.menu.ShowLobby(r)
			r.UI.Offer(r.env.T("notice.desync"), r.env.T("notice.save_report"), nil)
		},
		"lobby": func(r *rig) { r.showLobby(1) },
		"lobby-map": func(r *rig) {
			r.showLobby(1)
			r.state.Map.Name, r.state.Map.Players = "random", 8
			r.tab("lobby.tab.map")
		},
		"lobby-saved":    func(r *rig) { r.showLobby(1); r.state.OwnRecord = "saved match"; r.tab("lobby.tab.map") },
		"lobby-qr":       (*rig).showQRCode,
		"lobby-qr-local": func(r *rig) { r.showLobby(1); r.Click("lobby.qr") },
		"lobby-style":    func(r *rig) { r.showLobby(1); r.state.Seats[3].Level = "normal-economy" },
		"lobby-guest":    func(r *rig) { r.showLobby(3) },
		"lobby-watcher":  func(r *rig) { r.showLobby(4) },
		"lobby-offline":  func(r *rig) { r.showLobby(2); r.link = session.Reconnecting },
		"lobby-own-map":  func(r *rig) { r.showLobby(2); r.state.OwnMap = "my-valley.toml"; r.tab("lobby.tab.map") },
		"lobby-options":  func(r *rig) { r.showLobby(4); r.tab("lobby.tab.options") },
		"lobby-chat":     func(r *rig) { r.showLobby(2); r.tab("lobby.tab.chat") },
		"lobby-series":   (*rig).showSeriesLobby,
		"cups":           func(r *rig) { r.showCups(knockout(5, 0), knockout(32, 3), series(2)) },
		"cups-none":      func(r *rig) { r.showCups() },
		"cup-new":        func(r *rig) { r.showCups(); r.Click("cups.new_cup") },
		"cup-new-series": func(r *rig) { r.showCups(); r.Click("cups.new_series", "terms.players", "terms.players.4") },
		"cup-gathering":  func(r *rig) { r.showCup(knockout(5, 0)) },
		"cup-details":    func(r *rig) { r.showCup(knockout(5, 0)); r.tab("cup.tab.about") },
		"cup-of-6":       func(r *rig) { r.showCup(knockout(6, 1)) },
		"cup-of-32":      func(r *rig) { r.showCup(knockout(32, 3)) },
		"cup-pairing":    func(r *rig) { r.showCup(knockout(4, 1)); r.Click("cup.pairing2") },
		"cup-correct":    func(r *rig) { r.showCup(knockout(4, 1)); r.Click("cup.pairing2", "pairing.correct") },
		"cup-series":     func(r *rig) { r.showCup(series(4)) },
		"rename":         func(r *rig) { r.showLobby(1); r.Click("lobby.seat0.holder", "lobby.seat0.holder.rename") },
		"settings":       settings("general"),
		"graphics":       settings("graphics"),
		"sound":          settings("sound"),
		"gestures":       settings("pointer"),
		"keys":           settings("keys"),
	}
}

// Run with -shots DIR to look at the pages too.
func TestEveryPageFitsEveryScreen(t *testing.T) {
	for _, size := range [][2]float64{{360, 640}, {390, 844}, {844, 390}, {1060, 580}, {1280, 720}, {2560, 1440}} {
		var ground *ebiten.Image
		for _, language := range []i18n.Language{i18n.English, i18n.Chinese} {
			for name, open := range pages() {
				name = fmt.Sprintf("%vx%v-%s-%s", size[0], size[1], language, name)
				t.Run(name, func(t *testing.T) {
					r := newRig(t, size[0], size[1], language)
					open(r)
					r.Frame(input.Event{Kind: input.MouseLeave})
					r.Frame()
					for _, fault := range r.Faults() {
						t.Error(fault)
					}
					if *shots != "" {
						r.shoot(filepath.Join(*shots, name+".png"), int(size[0]), int(size[1]), &ground)
					}
				})
			}
		}
	}
}

// shoot saves the last frame, over a picture of the backdrop that it makes if there is none yet.
func (r *rig) shoot(path string, width, height int, ground **ebiten.Image) {
	picture := rendertest.Capture(r.TB, width, height, func(dst *ebiten.Image) {
		if *ground == nil {
			*ground, r.menu.config.Backdrop = ebiten.NewImage(width, height), backdrop.New(render.New(), &r.env.Settings)
			for range 12 { // its pictures are made over several frames
				r.menu.Draw(*ground)
			}
		}
		for r.Frame(); r.menu.shell.Pictures.Waiting(); r.Frame() {
			r.menu.shell.Pictures.Work()
		}
		dst.DrawImage(*ground, nil)
		r.UI.Draw(dst)
	})
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture), file.Close())
	}
	if err != nil {
		r.Fatal(err)
	}
}
