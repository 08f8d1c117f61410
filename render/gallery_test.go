package render

import (
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/render/camera"
	"ironstep/render/internal/portrait"
	"ironstep/render/rendertest"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

var (
	galleryDir  = flag.String("gallery", "", "the folder into which TestGallery draws")
	sheetModels = flag.String("models", "", "a regular expression for the names and looks on the contact sheet")
)

const galleryWidth, galleryHeight = 1280, 720

// TestGallery draws the contact sheet and the fixed scenes.
func TestGallery(t *testing.T) {
	if *galleryDir == "" {
		t.Skip("pass -gallery DIR")
	}
	for name, draw := range map[string]func(t *testing.T) *image.RGBA{
		"models":        contactSheet,
		"base-meridian": func(t *testing.T) *image.RGBA { return baseScene(t, "temperate", meridian, 48) },
		"base-foundry":  func(t *testing.T) *image.RGBA { return baseScene(t, "snow", foundry, 48) },
		"base-close":    func(t *testing.T) *image.RGBA { return baseScene(t, "desert", foundry, 120) },
		"temperate": func(t *testing.T) *image.RGBA {
			return battleScene(t, "temperate", camera.TiltedPitch, camera.TiltedYaw, 62)
		},
		"desert": func(t *testing.T) *image.RGBA { return battleScene(t, "desert", steepest, 2.356, 44) },
		"snow":   func(t *testing.T) *image.RGBA { return battleScene(t, "snow", camera.TiltedPitch, 5.89, 44) },
		"flat":   func(t *testing.T) *image.RGBA { return battleScene(t, "temperate", 0, 0, 36) },
		"whole-map": func(t *testing.T) *image.RGBA {
			return battleScene(t, "temperate", camera.TiltedPitch, camera.TiltedYaw, 18)
		},
		"far-away": func(t *testing.T) *image.RGBA {
			s := largestMap(t)
			return s.shoot(s.frame(galleryWidth, galleryHeight, 128, 128, 14))
		},
		"big-battle":    bigBattleScene,
		"symbols":       symbolsScene,
		"warp":          func(t *testing.T) *image.RGBA { return superweaponScene(t, "temperate", meridian, "warp_gate") },
		"shield":        func(t *testing.T) *image.RGBA { return superweaponScene(t, "snow", foundry, "shield_dome") },
		"fog-and-marks": fogScene,
		"low-quality":   lowQualityScene,
		"explosion":     explosionStrip,
		"sun-lance":     func(t *testing.T) *image.RGBA { return strikeStrip(t, meridian, "sun_lance", 20, 45, 20, 40, 50, 50) },
		"siege-missile": func(t *testing.T) *image.RGBA {
			return strikeStrip(t, foundry, "siege_missile", 22, 150, 12, 14, 26, 50)
		},
		"abilities": abilityStrip,
		"sea-fight": func(t *testing.T) *image.RGBA {
			return seaScene(t, "temperate", camera.TiltedPitch, camera.TiltedYaw, 52)
		},
		"sea-flat":    func(t *testing.T) *image.RGBA { return seaScene(t, "desert", 0, 0, 38) },
		"sinking":     sinkingStrip,
		"bridge":      bridgeStrip,
		"landing":     landingStrip,
		"town":        townStrip,
		"small-fight": smallFightStrip,
		"plateau": func(t *testing.T) *image.RGBA {
			return plateauScene(t, "temperate", camera.TiltedPitch, camera.TiltedYaw, 48)
		},
		"plateau-flat":   func(t *testing.T) *image.RGBA { return plateauScene(t, "temperate", 0, 0, 36) },
		"plateau-desert": func(t *testing.T) *image.RGBA { return plateauScene(t, "desert", steepest, 2.356, 56) },
		"plateau-snow":   func(t *testing.T) *image.RGBA { return plateauScene(t, "snow", camera.TiltedPitch, 4.4, 40) },
		"coast": func(t *testing.T) *image.RGBA {
			s := newHighlands(t, "temperate")
			s.play(1)
			return s.shoot(s.frame(galleryWidth, galleryHeight, 41, 22, 42))
		},
		"border": func(t *testing.T) *image.RGBA {
			return plateauScene(t, "temperate", camera.TiltedPitch, camera.TiltedYaw, 19)
		},
	} {
		t.Run(name, func(t *testing.T) { save(t, name, draw(t)) })
	}
}

// TestGalleryOfMaps draws each built-in map from afar, and its middle from near.
func TestGalleryOfMaps(t *testing.T) {
	if *galleryDir == "" {
		t.Skip("pass -gallery DIR")
	}
	for _, name := range assets.MapNames() {
		t.Run(name, func(t *testing.T) {
			s := newSetOf(t, assets.Map(name))
			s.play(1)
			x, y := float64(s.view.Map.Size.X), float64(s.view.Map.Size.Y)
			save(t, "map-"+name, s.shoot(s.frame(galleryWidth, galleryHeight, x/2, y/2, max(furthest, galleryWidth/(1.2*x)))))
			save(t, "map-"+name+"-near", s.shoot(s.frame(galleryWidth, galleryHeight, x/2-8, y/2-4, 32)))
		})
	}
}

func save(t *testing.T, name string, picture image.Image) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(*galleryDir, 0o755))
	file, err := os.Create(filepath.Join(*galleryDir, name+".png"))
	must(err)
	must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture))
	must(file.Close())
}

func contactSheet(t *testing.T) *image.RGBA {
	sheet, err := portrait.Sheet(regexp.MustCompile(*sheetModels))
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

// buildBase fills the west of the diorama, and returns its harvesters and tanks.
func buildBase(s *set, seat sim.Seat) (harvesters, tanks []sim.ID) {
	tower := [...]string{"beam_tower", "arc_tower"}[seat]
	for _, b := range []struct {
		kind string
		x, y int32
	}{
		{"hq", 12, 12}, {"power_plant", 8, 10}, {"power_plant", 5, 11}, {"power_plant", 8, 14}, {"power_plant", 11, 8},
		{"radar", 16, 9}, {"factory", 17, 13}, {"barracks", 22, 13}, {"tech_lab", 5, 15}, {"refinery", 12, 21},
		{"airfield", 17, 21}, {"gun_turret", 26, 15}, {"gun_turret", 26, 19}, {tower, 25, 21}, {"flak_tower", 22, 21},
	} {
		s.spawn(seat, b.kind, b.x, b.y)
	}
	s.army(seat, 27, 20, 1, 4, "wall")
	s.army(seat, 27, 12, 1, 3, "wall")
	s.spawn(sim.Neutral, "oil_derrick", 22, 24)
	s.army(seat, 22, 11, 3, 1, "rifleman", "rocketeer")
	return []sim.ID{s.spawn(seat, "harvester", 10, 24), s.spawn(seat, "harvester", 11, 27)}, s.army(seat, 10, 18, 4, 2, "light_tank", "heavy_tank", "light_tank")
}

func baseScene(t *testing.T, theme string, seat sim.Seat, zoom float64) *image.RGBA {
	s := newSet(t, diorama, theme)
	harvesters, tanks := buildBase(s, seat)
	s.wound(7, 30)
	s.play(100, command(seat, sim.Harvest, 8, 25, harvesters...))
	s.play(60, command(seat, sim.Move, 27, 17, tanks...))
	return s.shoot(s.frame(galleryWidth, galleryHeight, 16.5, 17.5, zoom))
}

// battleScene has a column force the bridge, while the rest of both armies trade fire across the river.
func battleScene(t *testing.T, theme string, pitch, yaw, zoom float64) *image.RGBA {
	s := newSet(t, diorama, theme)
	buildBase(s, meridian)
	for i, kind := range []string{"factory", "power_plant", "hq"} {
		s.spawn(foundry, kind, 41+2*int32(i), 10+int32(i%2)*3)
	}
	s.spawn(foundry, "arc_tower", 37, 14)
	line := func(seat sim.Seat, kind string, cells ...int32) (ids []sim.ID) {
		for ; len(cells) > 0; cells = cells[2:] {
			ids = append(ids, s.spawn(seat, kind, cells[0], cells[1]))
		}
		return ids
	}
	west := slices.Concat(
		line(meridian, "heavy_tank", 28, 16, 28, 18, 29, 13), line(meridian, "light_tank", 29, 20, 30, 11, 26, 17),
		line(meridian, "beam_tank", 28, 11, 29, 22, 24, 18), line(meridian, "artillery", 25, 12, 23, 16),
		line(meridian, "rocketeer", 28, 14, 29, 15, 28, 21, 30, 23, 29, 12, 30, 10, 29, 19), line(meridian, "beam_tank", 25, 17, 26, 13),
	)
	east := slices.Concat(
		line(foundry, "heavy_tank", 36, 13, 35, 20), line(foundry, "light_tank", 37, 11, 36, 21), line(foundry, "artillery", 39, 14, 39, 20),
		line(foundry, "rocketeer", 35, 14, 36, 15, 37, 20, 36, 12, 35, 19), line(foundry, "artillery", 38, 12, 38, 21),
	)
	column := slices.Concat(
		line(foundry, "juggernaut", 38, 17), line(foundry, "arc_tank", 36, 16, 36, 18), line(foundry, "heavy_tank", 41, 16, 42, 18),
		line(foundry, "light_tank", 45, 17), line(foundry, "rifleman", 39, 19, 40, 19, 41, 19),
	)
	airship, jet := s.spawn(foundry, "airship", 39, 14), s.spawn(meridian, "strike_jet", 1, 30)
	s.play(102,
		command(foundry, sim.AttackMove, 24, 16, airship), command(meridian, sim.AttackMove, 40, 18, jet),
		command(meridian, sim.Hold, 0, 0, west...), command(foundry, sim.Hold, 0, 0, east...), command(foundry, sim.AttackMove, 20, 17, column...),
	)
	f := s.frame(galleryWidth, galleryHeight, 32, 16, zoom)
	f.Camera.Pitch, f.Camera.Yaw = pitch, yaw
	return s.shoot(f)
}

// clash sets two mixed armies of so many units each on one another, across the middle of open ground 96 cells wide.
func clash(t testing.TB, theme string, each int32) *set {
	s := newSet(t, openGround(96), theme)
	rows := int32(10)
	if each > 200 {
		rows = 50
	}
	west := s.army(meridian, 44-each/rows, 48-rows/2, each/rows, rows, "light_tank", "heavy_tank", "rifleman", "beam_tank", "rocketeer", "light_tank", "artillery")
	east := s.army(foundry, 52, 48-rows/2, each/rows, rows, "heavy_tank", "light_tank", "rocketeer", "arc_tank", "rifleman", "light_tank", "artillery")
	s.play(140, command(meridian, sim.AttackMove, 70, 48, west...), command(foundry, sim.AttackMove, 26, 48, east...))
	return s
}

// plateauScene has tanks climb a ramp under fire from a base on high ground.
func plateauScene(t *testing.T, theme string, pitch, yaw, zoom float64) *image.RGBA {
	s := newHighlands(t, theme)
	s.spawn(foundry, "power_plant", 14, 9)
	s.spawn(foundry, "barracks", 18, 9)
	s.spawn(foundry, "gun_turret", 22, 16)
	s.spawn(meridian, "power_plant", 12, 20)
	guards := slices.Concat(s.army(foundry, 19, 15, 3, 1, "heavy_tank", "rocketeer"), s.army(foundry, 23, 11, 2, 2, "artillery", "rifleman"))
	behind := slices.Concat(s.army(foundry, 14, 8, 6, 1, "light_tank", "rifleman"), s.army(foundry, 27, 13, 3, 2, "light_tank"))
	column := s.army(meridian, 17, 21, 3, 3, "light_tank", "heavy_tank", "beam_tank")
	jet := s.spawn(meridian, "strike_jet", 6, 22)
	s.play(32, command(foundry, sim.Hold, 0, 0, slices.Concat(guards, behind)...), command(meridian, sim.Move, 17, 14, column...), command(meridian, sim.Move, 20, 10, jet))
	f := s.frame(galleryWidth, galleryHeight, 21, 15, zoom)
	f.Camera.Pitch, f.Camera.Yaw = pitch, yaw
	f.Marks = Marks{
		Selected: slices.Concat(column, guards, []sim.ID{1, jet}),
		Rings:    []Ring{{Center: camera.Vec{X: 22.5, Y: 16.5}, Radius: 5, Color: color.RGBA{200, 200, 200, 200}}},
	}
	return s.shoot(f)
}

func bigBattleScene(t *testing.T) *image.RGBA {
	s := clash(t, "desert", 1000)
	return s.shoot(s.frame(galleryWidth, galleryHeight, 48, 48, 26))
}

// symbolsScene has the big battle from three distances, with some units selected, and one of each shape.
func symbolsScene(t *testing.T) *image.RGBA {
	s := clash(t, "temperate", 1000)
	sheet := image.NewRGBA(image.Rect(0, 0, 1500, 900))
	for i, zoom := range []float64{7, 14, 28} {
		f := s.frame(500, 700, 48, 48, zoom)
		f.Symbols = true
		for id := range sim.ID(300) {
			f.Marks.Selected = append(f.Marks.Selected, id+1)
		}
		s.shoot(f)
		s.play(20)
		draw.Draw(sheet, sheet.Rect.Add(image.Pt(500*i, 0)), s.shoot(f), image.Point{}, draw.Src)
	}
	s = symbolParade(t)
	for i, zoom := range []float64{7, 14, 28} {
		f := s.frame(500, 200, 20, 9, zoom)
		f.Symbols, f.Camera.Yaw = true, 0
		draw.Draw(sheet, sheet.Rect.Add(image.Pt(500*i, 700)), s.shoot(f), image.Point{}, draw.Src)
	}
	return sheet
}

// fireSuperweapon charges a seat's superweapon, and fires it from (x-12, y) at (x, y).
func fireSuperweapon(s *set, seat sim.Seat, x, y int32) {
	s.playUntil(sim.Charged)
	fire := command(seat, sim.Superweapon, x, y)
	fire.From = fixed.Cell{X: x - 12, Y: y}.Centre()
	s.play(1, fire)
}

func superweaponScene(t *testing.T, theme string, seat sim.Seat, kind string) *image.RGBA {
	s := newSet(t, diorama, theme)
	s.spawn(seat, kind, 16, 10)
	for i := range int32(3) {
		s.spawn(seat, "power_plant", 6+3*i, 10)
	}
	s.army(seat, 10, 17, 4, 3, "heavy_tank", "light_tank")
	s.army(seat, 23, 14+6*int32(seat), 3, 2, "heavy_tank", "rifleman")
	fireSuperweapon(s, seat, 24, 18)
	s.play(14)
	return s.shoot(s.frame(galleryWidth, galleryHeight, 18, 15.5, 46))
}

func fogScene(t *testing.T) *image.RGBA {
	s := newSet(t, diorama, "temperate")
	s.seat = meridian
	hq := s.spawn(meridian, "hq", 14, 12)
	s.spawn(foundry, "factory", 38, 12)
	scout, tanks := s.spawn(meridian, "light_tank", 37, 17), s.army(meridian, 21, 19, 3, 2, "light_tank", "rifleman", "ghost_tank")
	s.play(110, command(meridian, sim.Move, 10, 18, scout))
	f := s.frame(galleryWidth, galleryHeight, 26, 17, 38)
	green := color.RGBA{120, 255, 150, 255}
	f.Marks = Marks{
		Selected: append(tanks, hq), Hover: scout,
		Ghosts: []Ghost{{Kind: s.kind("power_plant"), At: fixed.Cell{X: 19, Y: 12}}},
		Tiles:  []Tile{{At: fixed.Cell{X: 19, Y: 12}}, {At: fixed.Cell{X: 20, Y: 12}}, {At: fixed.Cell{X: 19, Y: 13}}, {At: fixed.Cell{X: 20, Y: 13}, Refused: true}},
		Rings:  []Ring{{Center: camera.Vec{X: 21.5, Y: 19.5}, Radius: 5, Color: color.RGBA{200, 200, 200, 200}}},
		Lines:  []Line{{From: camera.Vec{X: 22.5, Y: 20.5}, To: camera.Vec{X: 28, Y: 23}, Color: green}},
		Pulses: []Pulse{{At: camera.Vec{X: 28, Y: 23}, Age: 0.3, Color: green}},
	}
	return rendertest.Capture(t, galleryWidth, galleryHeight, func(dst *ebiten.Image) {
		s.renderer.Draw(dst, f)
		s.renderer.DrawMinimap(dst, image.Rect(1040, 560, 1264, 704), f)
	})
}

// lowQualityScene is the plainest that the game looks: at Low, in the middle of a zoom.
func lowQualityScene(t *testing.T) *image.RGBA {
	s := newSet(t, diorama, "temperate")
	buildBase(s, foundry)
	s.play(1)
	s.renderer.SetOptions(Options{Quality: Low, Still: true})
	s.shoot(s.frame(galleryWidth, galleryHeight, 25, 15, 47))
	return s.shoot(s.frame(galleryWidth, galleryHeight, 25, 15, 48))
}

// explosionStrip shows the end of a building, at eight moments.
func explosionStrip(t *testing.T) *image.RGBA {
	s := newSet(t, openGround(32), "temperate")
	s.wound(s.spawn(foundry, "power_plant", 16, 16), 1)
	attack := command(meridian, sim.Attack, 17, 17, s.spawn(meridian, "heavy_tank", 13, 18))
	attack.Target = 1
	s.playUntil(sim.Died, attack)
	return s.strip(16.5, 16, 44, 1, 2, 3, 4, 6, 10, 16, 50)
}

// smallFightStrip shows a dozen units at close quarters under artillery fire, at six moments.
func smallFightStrip(t *testing.T) *image.RGBA {
	s := newSet(t, openGround(32), "temperate")
	s.army(meridian, 13, 15, 2, 3, "heavy_tank", "light_tank", "rocketeer")
	s.army(foundry, 17, 15, 2, 3, "heavy_tank", "rocketeer", "light_tank")
	s.army(meridian, 9, 15, 1, 3, "artillery")
	s.army(foundry, 22, 15, 1, 3, "artillery")
	s.playUntil(sim.Died)
	return s.strip(16, 16, 48, 3, 12, 12, 12, 12, 12)
}

func strikeStrip(t *testing.T, seat sim.Seat, kind string, waits ...int) *image.RGBA {
	s := newSet(t, openGround(48), "temperate")
	armSuperweapon(s, seat, kind)
	s.spawn(1-seat, "factory", 26, 20)
	s.spawn(1-seat, "barracks", 23, 25)
	s.army(1-seat, 24, 23, 4, 1, "harvester", "engineer")
	s.playUntil(sim.Charged)
	s.play(1, strike(s, seat, kind, fixed.Cell{X: 22, Y: 24}, fixed.Cell{X: 26, Y: 22}))
	return s.strip(23, 19, 24, waits...)
}

// abilityStrip has one unit of each kind that has an ability use it, on or beside an enemy that holds its fire.
func abilityStrip(t *testing.T) *image.RGBA {
	s := newSet(t, openGround(48), "temperate")
	var orders []sim.Order
	use := func(seat sim.Seat, kind string, x, y, toX, toY int32) {
		id := s.spawn(seat, kind, x, y)
		orders = append(orders, holdFire(seat, id), command(seat, sim.UseAbility, toX, toY, id))
	}
	use(meridian, "rifleman", 19, 21, 19, 21)
	use(meridian, "beam_tank", 20, 22, 20, 22)
	use(meridian, "eraser", 19, 19, 22, 20)
	use(foundry, "arc_tank", 23, 23, 23, 17)
	use(foundry, "juggernaut", 26, 24, 28, 19)
	use(foundry, "crawler", 21, 24, 21, 24)
	s.army(meridian, 22, 17, 2, 1, "harvester")
	s.army(foundry, 28, 19, 2, 1, "harvester")
	s.play(1, orders...)
	return s.strip(24.5, 20.5, 42, 3, 5, 18, 36)
}

// seaScene has one fleet sail under both bridges of the strait, at another that guards its shipyard.
func seaScene(t *testing.T, theme string, pitch, yaw, zoom float64) *image.RGBA {
	s := newSet(t, strait(), theme)
	s.spawn(foundry, "shipyard", 29, 9)
	s.spawn(meridian, "shipyard", 11, 9)
	fleet := []sim.ID{
		s.spawn(meridian, "cruiser", 9, 16), s.spawn(meridian, "gunboat", 10, 13), s.spawn(meridian, "gunboat", 6, 18), s.spawn(meridian, "submarine", 18, 17),
		s.spawn(meridian, "submarine", 7, 14),
	}
	foes := []sim.ID{s.spawn(foundry, "monitor", 29, 15), s.spawn(foundry, "gunboat", 31, 13), s.spawn(foundry, "cruiser", 33, 17), s.spawn(foundry, "gunship", 30, 19)}
	tanks := s.army(meridian, 19, 20, 3, 1, "heavy_tank", "rifleman")
	s.spawn(meridian, "interceptor", 14, 21)
	s.play(66, command(meridian, sim.AttackMove, 30, 15, fleet...), command(foundry, sim.AttackMove, 24, 15, foes...), command(meridian, sim.Move, 20, 5, tanks...))
	f := s.frame(galleryWidth, galleryHeight, 21.5, 14, zoom)
	f.Camera.Pitch, f.Camera.Yaw = pitch, yaw
	return s.shoot(f)
}

func sinkingStrip(t *testing.T) *image.RGBA {
	s := newSet(t, strait(), "temperate")
	cruiser := s.spawn(foundry, "cruiser", 31, 14)
	s.wound(cruiser, 1)
	s.spawn(meridian, "submarine", 26, 15)
	s.playUntil(sim.Fired, holdFire(foundry, cruiser))
	return s.strip(29.5, 14.5, 44, 6, 8, 12, 14, 14, 14, 14, 30)
}

// bridgeStrip shows a damaged bridge, its fall, and its rebuilding.
func bridgeStrip(t *testing.T) *image.RGBA {
	s := newSet(t, strait(), "snow")
	guns, engineer := s.army(meridian, 23, 21, 3, 1, "heavy_tank"), s.spawn(meridian, "engineer", 20, 21)
	s.play(1)
	attack, mend := command(meridian, sim.Attack, 20, 14, guns...), command(meridian, sim.Capture, 20, 14, engineer)
	attack.Target, mend.Target = s.bridge().ID, s.bridge().ID
	for s.play(1, attack); s.bridge().HP > s.kind("bridge").HP/4; {
		s.play(1)
	}
	until := func(event sim.EventType, after int, orders ...sim.Order) func() {
		return func() { s.playUntil(event, orders...); s.play(after) }
	}
	return s.film(20.5, 14, 30, s.wait(1), until(sim.BridgeFell, 8), s.wait(10), s.wait(90), until(sim.BridgeRebuilt, 12, mend), s.wait(40))
}

// landingStrip has a landing craft, a lifter and a troop carrier load and unload, beside a depot at work.
func landingStrip(t *testing.T) *image.RGBA {
	s := newSet(t, strait(), "desert")
	craft, lifter, carrier := s.spawn(foundry, "landing_craft", 30, 9), s.spawn(foundry, "lifter", 33, 6), s.spawn(meridian, "troop_carrier", 27, 4)
	tanks, soldiers := s.army(foundry, 29, 7, 3, 1, "light_tank"), s.army(meridian, 25, 5, 2, 1, "engineer")
	mend := command(foundry, sim.Mend, 0, 0, s.spawn(foundry, "heavy_tank", 36, 7))
	mend.Target = s.spawn(foundry, "repair_depot", 35, 3)
	s.spawn(foundry, "power_plant", 42, 0)
	s.wound(mend.Units[0], 10)
	s.setup.Seats[foundry].Credits = 5000
	s.play(1, holdFire(foundry, append(tanks, mend.Units...)...), mend,
		enter(foundry, craft, tanks[:2]...), enter(foundry, lifter, tanks[2]), enter(meridian, carrier, soldiers...))
	unload := func() {
		s.playUntil(sim.Exited, command(foundry, sim.Unload, 28, 7, craft), command(foundry, sim.Unload, 32, 4, lifter), command(meridian, sim.Unload, 26, 6, carrier))
		s.play(4)
	}
	return s.film(31.5, 6.5, 46, s.wait(24), s.wait(70), unload, s.wait(24))
}

// townStrip has soldiers take houses and a bunker, and an enemy come to clear them.
func townStrip(t *testing.T) *image.RGBA {
	s := newSet(t, openGround(48), "temperate")
	var orders []sim.Order
	for i := range int32(6) {
		x, y := 19+3*(i%3), 18+4*(i/3)
		if house := s.spawn(sim.Neutral, "house", x, y); i%3 == 2 {
			orders = append(orders, enter(meridian, house, s.army(meridian, x, y+2, 2, 1, "rifleman", "rocketeer")...))
		}
	}
	orders = append(orders, enter(meridian, s.spawn(meridian, "bunker", 28, 25), s.army(meridian, 26, 26, 2, 1, "rifleman")...))
	foes := s.army(foundry, 38, 19, 1, 5, "arc_tank", "rifleman", "artillery", "heavy_tank")
	s.play(40, orders...)
	storm := func() { s.playUntil(sim.Fired, command(foundry, sim.AttackMove, 24, 21, foes...)); s.play(40) }
	cleared := func() { s.playUntil(sim.Cleared); s.play(7) }
	return s.film(26, 21.5, 40, s.wait(1), storm, cleared, s.wait(40))
}

func (s *set) wait(ticks int) func() { return func() { s.play(ticks) } }

// strip films a place, so many ticks apart.
func (s *set) strip(x, y, zoom float64, waits ...int) *image.RGBA {
	var steps []func()
	for _, ticks := range waits {
		steps = append(steps, s.wait(ticks))
	}
	return s.film(x, y, zoom, steps...)
}

// film shows a place after each step, in two rows of pictures.
func (s *set) film(x, y, zoom float64, steps ...func()) *image.RGBA {
	columns := len(steps) / 2
	width, height := galleryWidth/columns, galleryHeight/2
	return rendertest.Capture(s.t, galleryWidth, galleryHeight, func(dst *ebiten.Image) {
		for i, step := range steps {
			step()
			f := s.frame(width, height, x, y, zoom)
			f.Camera.Viewport = f.Camera.Viewport.Add(image.Pt(i%columns*width, i/columns*height))
			s.renderer.Draw(dst, f)
		}
	})
}
