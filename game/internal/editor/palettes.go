package editor

import (
	"slices"
	"strconv"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/sim/rules"
)

var materialLooks = [document.Materials]struct {
	icon  ui.Icon
	color ui.Color
}{
	document.Ground: {iconGround, 0x6f9f45ff}, document.Water: {iconWater, 0x2f8fc4ff}, document.Forest: {iconForest, 0x2c6234ff},
	document.Cliff: {iconCliff, 0x6d6f78ff}, document.Road: {iconRoad, 0xa08b68ff}, document.Ore: {iconOre, 0xe8b229ff},
	document.RichOre: {iconOre, 0x35d4b0ff}, document.High: {iconHigh, 0xa9b868ff}, document.Low: {iconLow, 0x55793cff},
	document.Ramp: {iconRamp, 0x9b9480ff}, document.Span: {iconBridge, 0xb0703cff},
}

func (s *Screen) inHand() string {
	switch h := s.hand; {
	case !h.holdsThing:
		return s.env.T("editor.material." + h.material.String())
	case h.thing.Sort == document.Start:
		return s.env.T("editor.things.start")
	default:
		return s.kindName(h.thing.Kind)
	}
}

func (s *Screen) paletteInUse() string {
	if s.hand.holdsThing {
		return "things"
	}
	return "terrain"
}

func (s *Screen) kindName(id string) string {
	if k := s.doc.Rules.Kind(id); k != nil {
		return s.env.KindName(k)
	}
	return id
}

func (s *Screen) placeTerrain(f *ui.Form) {
	const abreast, height = 4, 62
	u := s.u
	placeTiles(f, int(document.Materials), abreast, height, func(i int, r ui.Rect) {
		m := document.Material(i)
		t := tile{id: "editor.material." + m.String(), selected: !s.hand.holdsThing && s.hand.material == m}
		if t.name = s.env.T(t.id); i < numberedMaterials {
			t.tip = s.withKey(t.name, strconv.Itoa((i+1)%numberedMaterials))
		}
		t.picture = func(r ui.Rect, _ ui.Color) {
			look := materialLooks[m]
			u.Plate(r, 4, look.color.Mix(ui.White, 0.08), look.color.Mix(ui.Black, 0.2))
			u.Icon(look.icon, r.Inset(5), look.color.Contrast().Alpha(0.85))
		}
		if s.placeTile(r, t) {
			s.takeMaterial(m)
		}
	})
	f.Heading(s.env.T("editor.material." + s.hand.material.String()))
	f.Note(s.env.T("editor.material_note." + s.hand.material.String()))
}

// onMaps reports whether a building is one that only maps have.
func onMaps(k *rules.Kind) bool { return k.Queue == rules.NoQueue && (k.House || k.Income > 0) }

func (s *Screen) placeThings(f *ui.Form) {
	env, kinds := s.env, s.doc.Rules.Kinds
	first, unitSort, buildingSort := []document.Thing{{Sort: document.Start}}, document.Unit, document.Neutral
	if s.isMission() {
		unitSort, buildingSort = document.Member, document.Member
	}
	var buildings, units []document.Thing
	for i := range kinds {
		switch k := &kinds[i]; {
		case k.Class != rules.Building:
			units = append(units, document.Thing{Sort: unitSort, Kind: k.ID})
		case onMaps(k):
			first = append(first, document.Thing{Sort: document.Neutral, Kind: k.ID})
			if s.isMission() {
				buildings = append(buildings, document.Thing{Sort: buildingSort, Kind: k.ID})
			}
		case !k.Bridge && (k.Locomotor != rules.Sea || s.isMission()):
			buildings = append(buildings, document.Thing{Sort: buildingSort, Kind: k.ID})
		}
	}
	if s.isMission() {
		f.Heading(env.T("editor.mission.force"))
		s.chooseForce(f)
		s.placeThingTiles(f, slices.Concat(units, buildings), false)
		f.Heading(env.T("editor.mission.scenery"))
		s.placeThingTiles(f, first, true)
		f.Note(env.T("editor.mission.starts"))
		return
	}
	s.placeThingTiles(f, first, true)
	f.Note(env.T("editor.things.note"))
	f.Heading(env.T("editor.things.units"))
	owners := slices.Insert(s.startOptions(), 0, ui.Option{ID: "nearest", Label: env.T("editor.things.nearest")})
	if s.hand.owner >= len(owners)-1 {
		s.hand.owner = document.Nearest
	}
	if choice := s.hand.owner - document.Nearest; f.Choice("owner", env.T("editor.things.owner"), owners, &choice, false) {
		s.hand.owner = choice + document.Nearest
	}
	s.placeThingTiles(f, units, false)
	f.Heading(env.T("editor.things.buildings"))
	s.placeThingTiles(f, buildings, false)
}

func (s *Screen) startOptions() (options []ui.Option) {
	for i := range s.doc.Draft().Starts {
		options = append(options, ui.Option{Label: s.env.T("editor.start", i+1), Swatch: page.TeamColor(i)})
	}
	return options
}

const neutralColour = -1

// placeThingTiles places large tiles with names, or small ones that tell theirs in a tip.
func (s *Screen) placeThingTiles(f *ui.Form, things []document.Thing, large bool) {
	abreast, height := 5, 52.0
	if large {
		abreast, height = 3, 88
	}
	placeTiles(f, len(things), abreast, height, func(i int, r ui.Rect) {
		thing, colour := things[i], max(s.hand.owner, 0)
		t := tile{id: "editor.thing." + thing.Kind, tip: s.kindName(thing.Kind), selected: s.hand.holdsThing && s.hand.thing == thing}
		switch thing.Sort {
		case document.Start:
			t.id, t.tip, colour = "editor.thing.start", s.env.T("editor.things.start"), 0
		case document.Neutral:
			colour = neutralColour
		case document.Member:
			t.id, colour = "editor.member."+thing.Kind, s.forceColour(s.force)
		}
		if large {
			t.name, t.tip = t.tip, ""
		}
		t.picture = func(r ui.Rect, ink ui.Color) {
			side := min(r.W, r.H)
			if k := s.doc.KindOf(thing); k == nil {
				s.u.Icon(ui.IconFlag, r.Centered(side/2, side/2), ink)
			} else if f.InView(r) {
				s.shell.Pictures.Portrait(s.u, r.Centered(side, side), s.doc.Rules, k, colour)
			}
		}
		if s.placeTile(r, t) {
			s.takeThing(thing.Sort, thing.Kind)
		}
	})
}
