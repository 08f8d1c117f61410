package mission

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// These agree with the limits of sim and of the wire, as a test holds.
const (
	maxCredits  = 1_000_000
	maxHandicap = 90
	colours     = 8
	maxLevel    = 32 // bytes of a bot's level
)

// playersTeam is the team of the human seats.
const playersTeam = 1

func (c *compiler) seats(head entry) {
	all := c.entries[Seats]
	switch {
	case c.AddOn() && len(all) > 0:
		head.fail("", "a mission with seats needs a [map]")
	case c.AddOn():
		return
	case c.Humans < 1 || c.Humans > maxHumans:
		head.as("humans", "").fail("", "a mission has one or two seats with human = true, and this has %d", c.Humans)
	}
	c.seatOf = make([]int, len(all))
	for _, human := range [...]bool{true, false} {
		for i, e := range all {
			if e.Flag("human") == human {
				c.seatOf[i] = c.addSeat(e, int32(i))
			}
		}
	}
	if !c.AddOn() && !slices.ContainsFunc(c.Seats, func(s Seat) bool { return s.Team != playersTeam }) {
		head.as("no_enemy", "").fail("", "a mission needs a seat on another team than the players'")
	}
}

// addSeat puts one of the file's seats in the match, and returns its place there.
func (c *compiler) addSeat(e entry, colour int32) int {
	var factions []string
	for _, f := range c.Rules.Factions {
		factions = append(factions, f.ID)
	}
	seat := Seat{
		ID: e.ID, Name: cmp.Or(e.ownText("name"), plain(e.ID)), Faction: rules.FactionID(e.find("faction", e.Word("faction"), factions)),
		Team: e.number("team", playersTeam+1, 1, script.MaxSeats), Colour: int(e.number("colour", colour, 0, colours-1)),
		Credits: rules.Credits(e.number("credits", 0, 0, maxCredits)), Handicap: e.number("handicap", 0, 0, maxHandicap),
	}
	role := script.Role{Asleep: e.Flag("asleep"), Locks: e.locks("locked")}
	if e.Has("builds") {
		rest := c.allLocks()
		rest.Drop(e.locks("builds"))
		role.Locks.Add(rest)
	}
	if _, reserved := c.namedParty(e.ID); reserved {
		e.fail("", "this name already means some seats")
	}
	level, bot := e.graded("bot")
	switch human := e.Flag("human"); {
	case human && (bot || e.Has("team") && seat.Team != playersTeam):
		e.fail("human", "a human seat is no bot's, and is on team %d", playersTeam)
	case role.Asleep && !bot:
		e.fail("asleep", "only a bot sleeps")
	case bot && (level == "" || len(level) > maxLevel):
		e.fail("bot", "must be the name of a bot's level")
	case bot:
		seat.Role, seat.Level = Bot, level
	case human && c.Solo && len(c.Seats) > 0:
		c.mergeSeat(seat, role)
		return 0
	case human:
		seat.Role, seat.Team = Human, playersTeam
	}
	c.Seats, c.Script.Roles = append(c.Seats, seat), append(c.Script.Roles, role)
	return len(c.Seats) - 1
}

// mergeSeat gives the first seat the credits of the second, and lets it build what either may.
func (c *compiler) mergeSeat(second Seat, role script.Role) {
	c.Seats[0].Credits += second.Credits
	free := c.allLocks()
	free.Drop(role.Locks)
	c.Script.Roles[0].Locks.Drop(free)
}

// starts gives each seat the place that it names, or else that of the first of its forces, or else the map's centre.
func (c *compiler) starts() {
	for i, e := range slices.Backward(c.entries[Seats]) { // so that of two merged seats the first counts
		seat, places := c.seatOf[i], e.places("start")
		for _, f := range c.Script.Forces {
			if f.Owner == script.Seat(seat) && len(f.Members) > 0 {
				places = slices.Concat(places, f.Land, f.Members[0].At, f.At)
			}
		}
		cells := c.Map.Bounds()
		if i := slices.IndexFunc(places, func(p script.Place) bool { return p.Tag == script.None }); i >= 0 {
			cells = places[i].Cells
		}
		c.Seats[seat].Start = cells.Nearest(cells.Centre().Cell())
	}
}

// bounds returns the cells that the file may name.
func (c *compiler) bounds() fixed.Rect {
	if c.AddOn() {
		return fixed.Rect{Max: fixed.Cell{X: rules.MaxMapSide, Y: rules.MaxMapSide}}
	}
	return c.Map.Bounds()
}
