package seating

import (
	"math/rand/v2"
	"slices"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

// Fit gives the room a seat for each of a map's starts, and asks everyone to be ready again. On a smaller
// map the empty seats go first, then the bots, then the last humans.
func (e Editor) Fit(starts int) {
	seats := e.Room.Seats
	for _, holder := range []wire.Holder{wire.SeatClosed, wire.SeatOpen, wire.SeatBot, wire.SeatHuman} {
		for i := len(seats) - 1; i >= 0 && len(seats) > starts; i-- {
			if seats[i].Holder == holder {
				seats = slices.Delete(seats, i, i+1)
			}
		}
	}
	for len(seats) < starts {
		side := wire.Side{Team: 1}
		for slices.ContainsFunc(seats, func(s wire.Seat) bool { return s.Team == side.Team }) {
			side.Team++
		}
		for slices.ContainsFunc(seats, func(s wire.Seat) bool { return s.Colour == side.Colour }) {
			side.Colour++
		}
		seats = append(seats, e.vacant(side))
	}
	e.Room.Seats = seats
	e.unready()
}

// ChangeRules moves the room from one set of rules, or from nil, to another. A seat whose faction is gone
// gets a random one. The owner's choice of credits stands unless the two sets start with different sums.
func (e Editor) ChangeRules(from, to *rules.Rules) {
	if from == nil || from.Start.Credits != to.Start.Credits {
		e.Room.Options.Credits = min(int(to.Start.Credits), wire.MaxCredits)
	}
	e.Room.Factions = nil
	for _, f := range to.Factions {
		e.Room.Factions = append(e.Room.Factions, f.ID)
	}
	for i, s := range e.Room.Seats {
		if !slices.Contains(e.Room.Factions, s.Faction) {
			e.Room.Seats[i].Faction = ""
		}
	}
	e.unready()
}

// Playing reports whether a seat has a player in the match.
func Playing(s wire.Seat) bool { return s.Holder == wire.SeatHuman || s.Holder == wire.SeatBot }

// Contested reports whether the match would have at least two teams.
func (e Editor) Contested() bool {
	teams := map[int]bool{}
	for _, s := range e.Room.Seats {
		if Playing(s) || e.Saved {
			teams[s.Team] = true
		}
	}
	return len(teams) >= 2
}

// Setup returns a room's match. Each player has the start of the same number as their seat, and the seed
// picks the factions that were left to chance.
func Setup(room *wire.Room, r *rules.Rules, m *rules.Map, seed uint64) sim.Setup {
	setup := sim.Setup{Rules: r, Map: m, Seed: seed, Options: room.Options.Match, Mission: hillAddOn(room, r, m)}
	dice := rand.New(rand.NewPCG(seed, 0))
	for start, s := range room.Seats {
		if !Playing(s) {
			continue
		}
		faction, chosen := r.Faction(s.Faction)
		if !chosen {
			faction = rules.FactionID(dice.IntN(len(r.Factions)))
		}
		setup.Seats = append(setup.Seats, sim.SeatSetup{
			Faction: faction, Team: sim.Team(s.Team), Start: int32(start), Credits: rules.Credits(room.Options.Credits),
			Handicap: int32(s.Handicap), Army: armyOf(s, &setup, faction, dice),
		})
	}
	return setup
}

// armyOf returns the army that a seat brings to a grand battle. A bot's is drawn by chance.
func armyOf(s wire.Seat, setup *sim.Setup, faction rules.FactionID, dice *rand.Rand) (shares muster.Army) {
	switch {
	case setup.Options.GrandBattle == 0:
		return muster.Army{}
	case s.Holder != wire.SeatBot:
		return s.Army
	}
	for i := range shares {
		shares[i] = 1 + int8(dice.IntN(4))
	}
	return muster.NewRoster(setup.Rules, faction, setup.Options.Allows).Fill(shares)
}

// GrandOptions returns some options for a grand battle of so many units, or with 0 for an ordinary match. A grand
// battle begins with no fog and with a time limit, and an ordinary match without.
func GrandOptions(o sim.Options, units int32) sim.Options {
	const timeLimit = 15 * 60 * rules.TicksPerSecond
	switch {
	case units == 0:
		o.Fog, o.TimeLimit = sim.FullFog, 0
	case o.GrandBattle == 0:
		o.Fog, o.TimeLimit = sim.NoFog, timeLimit
	}
	o.GrandBattle = units
	return o
}

// Players returns a room's players, in the order of its Setup's seats.
func Players(room *wire.Room) (players []record.Player) {
	for _, s := range room.Seats {
		if Playing(s) {
			players = append(players, record.Player{Name: s.Name, Colour: s.Colour, Bot: s.Level, ID: s.Player})
		}
	}
	return players
}
