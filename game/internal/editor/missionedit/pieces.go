package missionedit

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Piece is a building of a force, or all the units of one of its members, where they stand on the map.
type Piece struct {
	Member Path
	Site   int // which of the member's buildings
	Kind   *rules.Kind
	At     fixed.Cell // the top-left cell of a building, or the one round which units gather
	Count  int        // at the normal difficulty, and 1 if that is not a plain number
}

// Cells returns those that a piece is handled by.
func (p Piece) Cells() fixed.Rect {
	if p.Kind.Class == rules.Building {
		return p.Kind.FootprintAt(p.At)
	}
	return p.At.Rect()
}

// MostShown is how many of a member's units Spots has room for.
const MostShown = 9

// Spots returns the At of each building or unit by which a piece is shown.
func (p Piece) Spots() (spots []fixed.Cell) {
	ring := [MostShown]fixed.Cell{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}
	for _, step := range ring[:min(p.Count, MostShown)] {
		spots = append(spots, p.At.Add(step))
	}
	return spots
}

// Pieces returns those of all forces. A member whose place is a tag's has none.
func Pieces(d *mission.Document, r *rules.Rules) (pieces []Piece) {
	for i := range d.Sections[mission.Forces] {
		force := Find(d, Path{Section: mission.Forces, Index: i})
		for j := range force.Value("has").Forms {
			member := force.Child("has", j)
			p := Piece{Member: member.Path, Kind: r.Kind(member.Word("kind")), Count: 1}
			switch {
			case p.Kind == nil || p.Kind.Bridge:
			case p.Kind.Class == rules.Building:
				for p.Site, p.At = range sites(d, member, p.Kind) {
					pieces = append(pieces, p)
				}
			default:
				if places := slices.Concat(member.Value("at").Places, force.Value("at").Places); len(places) > 0 {
					if cells, ok := CellsOf(d, places[0]); ok {
						p.At, p.Count = cells.Centre().Cell(), count(member)
						pieces = append(pieces, p)
					}
				}
			}
		}
	}
	return pieces
}

func count(member Node) int {
	if words := member.Value("count").Words; len(words) > 0 {
		if n, err := strconv.Atoi(words[len(words)/2]); err == nil {
			return max(n, 1)
		}
	}
	return 1
}

// sites returns the top-left cells of a member's buildings, with its row written out.
func sites(d *mission.Document, member Node, k *rules.Kind) (at []fixed.Cell) {
	for _, p := range member.Value("at").Places {
		if cells, ok := CellsOf(d, p); ok {
			at = append(at, cells.Min)
		}
	}
	ends := member.Value("to").Places
	if len(at) == 0 || len(ends) == 0 {
		return at
	}
	from, to := at[len(at)-1], ends[0].Cell
	step := fixed.Cell{X: int32(cmp.Compare(to.X, from.X)) * k.Size.X, Y: int32(cmp.Compare(to.Y, from.Y)) * k.Size.Y}
	for c := from.Add(step); (step.X == 0) != (step.Y == 0) && c.DistSq(from) <= to.DistSq(from); c = c.Add(step) {
		at = append(at, c)
	}
	return at
}

// setSites lists a member's buildings one by one, and reports whether it may have so many.
func setSites(member Node, at []fixed.Cell) bool {
	if len(at) > member.Key("at").Most {
		return false
	}
	var places []mission.Place
	for _, c := range at {
		places = append(places, mission.Place{Cell: c})
	}
	member.SetPlaces("at", places...)
	member.SetPlaces("to")
	return true
}

// AddPiece adds a building or a unit to a force, and reports whether that had room. It joins
// a plain member of its kind: for a unit, one that stands on the same cell.
func AddPiece(d *mission.Document, forceIndex int, k *rules.Kind, at fixed.Cell) bool {
	force := Find(d, Path{Section: mission.Forces, Index: forceIndex})
	members, place := force.Value("has").Forms, mission.Place{Cell: at}
	for i := range members {
		member := force.Child("has", i)
		plain := !slices.ContainsFunc(member.Values, func(v mission.Value) bool { return v.Key != "kind" && v.Key != "at" && v.Key != "count" })
		n, err := strconv.Atoi(cmp.Or(member.Word("count"), "1"))
		switch {
		case !plain || member.Word("kind") != k.ID:
		case k.Class == rules.Building && setSites(member, append(sites(d, member, k), at)):
			return true
		case k.Class != rules.Building && slices.Equal(member.Value("at").Places, []mission.Place{place}) && err == nil && len(member.Value("count").Words) <= 1:
			member.SetWords("count", strconv.Itoa(n+1))
			return true
		}
	}
	if len(members) == force.Key("has").Most {
		return false
	}
	force.Set(mission.Value{Key: "has", Forms: append(members, mission.Form{Values: []mission.Value{
		{Key: "kind", Words: []string{k.ID}}, {Key: "at", Places: []mission.Place{place}},
	}})})
	return true
}

// MovePiece takes a piece to a cell. It reports false for one of a row that is too long to be listed.
func MovePiece(d *mission.Document, p Piece, to fixed.Cell) bool {
	member := Find(d, p.Member)
	if p.Kind.Class != rules.Building {
		member.SetPlaces("at", mission.Place{Cell: to})
		return true
	}
	at := sites(d, member, p.Kind)
	at[p.Site] = to
	return setSites(member, at)
}

// RemovePieces takes some away, which must be in the order that Pieces gave them. A member goes with its last.
func RemovePieces(d *mission.Document, pieces []Piece) {
	for _, p := range slices.Backward(pieces) {
		member := Find(d, p.Member)
		if at := sites(d, member, p.Kind); p.Kind.Class == rules.Building && len(at) > 1 {
			setSites(member, slices.Delete(at, p.Site, p.Site+1))
		} else {
			Remove(d, p.Member)
		}
	}
}

// Nobody stands for the seat of a force that is neutral, or whose seat the mission lacks.
const Nobody = -1

// SeatOf returns the index among the seats' tables of the one that has a force.
func SeatOf(d *mission.Document, force int) int {
	party := d.Sections[mission.Forces][force].Word("seat")
	for i := range d.Sections[mission.Seats] {
		seat := &d.Sections[mission.Seats][i]
		group := "enemies"
		if seat.Flag("human") {
			group = "players"
		} else if seat.Word("team") == "1" {
			group = "allies"
		}
		if party == seat.ID || party == group {
			return i
		}
	}
	return Nobody
}

// Colours returns that of each of the seats' tables.
func Colours(d *mission.Document) (colours []int) {
	for i := range d.Sections[mission.Seats] {
		colour, err := strconv.Atoi(d.Sections[mission.Seats][i].Word("colour"))
		if err != nil || colour < 0 || colour >= rules.MaxStarts {
			colour = i
		}
		colours = append(colours, colour)
	}
	return colours
}
