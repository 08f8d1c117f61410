// Package skirmish sets up single-player matches. A Plan has the shape of a
// server's room and takes the same requests, so that one screen edits both.
// It imports sim, net, game/bot and session, and draws nothing.
package skirmish

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ironstep/assets"
	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// You is the player's id in a Plan's Room.
const You wire.MemberID = 1

// MaxSeed bounds the seeds that the game picks, to keep them easy to pass on.
const MaxSeed = 1_000_000

// ErrOneTeam says that a plan has nobody to fight.
var ErrOneTeam = errors.New("a match needs two teams")

// Plan is a skirmish being set up. A method that fails has changed nothing.
type Plan struct {
	Room         wire.Room // its Map.Seed seeds the match as well
	SpeedPercent int
	Rules        *rules.Rules
	Map          *rules.Map
}

// Level returns the bot that follows a number of beaten levels on the ladder.
func Level(beaten int) bot.Level { return bot.Level(max(0, min(beaten, int(bot.Levels)-1))) }

// New plans a duel against a bot, on a map as catalog.Match.Map names it.
func New(mapName string, seed uint64, level bot.Level) (*Plan, error) {
	p := &Plan{SpeedPercent: 100}
	p.Room.Owner = You
	p.Room.Seats = []wire.Seat{
		{Holder: wire.SeatHuman, Member: You, Side: wire.Side{Team: 1}},
		{Holder: wire.SeatBot, Level: level.String(), Side: wire.Side{Team: 2, Colour: 1}},
	}
	p.setRules(catalog.Standard(), "")
	return p, p.setMap(wire.MapChoice{Name: mapName, Seed: seed, Players: 2})
}

// Apply carries out one of a lobby's requests, and ignores any other message.
func (p *Plan) Apply(request wire.Message) error {
	seats := p.Room.Seats
	switch r := request.(type) {
	case *wire.Sit:
		p.sit(r.Seat)
	case *wire.SetHolder:
		seats[r.Seat] = wire.Seat{Holder: r.Holder, Level: r.Level, Side: seats[r.Seat].Side}
	case *wire.SetSide:
		if i := slices.IndexFunc(seats, func(s wire.Seat) bool { return s.Colour == r.Colour }); i >= 0 {
			seats[i].Colour = seats[r.Seat].Colour
		}
		seats[r.Seat].Side = r.Side
	case *wire.SetOptions:
		p.Room.Options = r.Options
	case *wire.SetMap:
		return p.setMap(r.MapChoice)
	}
	return nil
}

// sit swaps the player with whoever has the seat. One who gets up leaves a bot.
func (p *Plan) sit(to int) {
	seats := p.Room.Seats
	switch from := p.Room.SeatOf(You); {
	case from == to:
	case to == wire.NoSeat:
		seats[from] = wire.Seat{Holder: wire.SeatBot, Level: p.Hardest().String(), Side: seats[from].Side}
	case from == wire.NoSeat:
		seats[to] = wire.Seat{Holder: wire.SeatHuman, Member: You, Side: seats[to].Side}
	default:
		seats[from], seats[to] = seats[to], seats[from]
	}
}

func (p *Plan) setMap(choice wire.MapChoice) error {
	m, err := catalog.Match{Rules: p.Rules, Players: choice.Players, Seed: choice.Seed}.Map(choice.Name)
	if err == nil {
		p.Room.Map = choice
		p.SetMap(m, "")
	}
	return err
}

// SetMap plays on m. fileName is that of a player's
// own map. New seats get bots; on a smaller map the closed ones go first.
func (p *Plan) SetMap(m *rules.Map, fileName string) {
	p.Map, p.Room.OwnMap = m, fileName
	seats := p.Room.Seats
	for _, holder := range [...]wire.Holder{wire.SeatClosed, wire.SeatBot} {
		for i := len(seats) - 1; i >= 0 && len(seats) > len(m.Starts); i-- {
			if seats[i].Holder == holder {
				seats = slices.Delete(seats, i, i+1)
			}
		}
	}
	for level := p.Hardest().String(); len(seats) < len(m.Starts); {
		side := wire.Side{Team: 1}
		for slices.ContainsFunc(seats, func(s wire.Seat) bool { return s.Team == side.Team }) {
			side.Team++
		}
		for slices.ContainsFunc(seats, func(s wire.Seat) bool { return s.Colour == side.Colour }) {
			side.Colour++
		}
		seats = append(seats, wire.Seat{Holder: wire.SeatBot, Level: level, Side: side})
	}
	p.Room.Seats = seats
}

// Load takes a player's own map or rules file; rules with no name are the
// standard ones. Game checks the two against each other, so that a mod's files
// may come in either order.
func (p *Plan) Load(kind wire.FileKind, name string, data []byte) error {
	if kind == wire.FileMap {
		m, err := rules.ParseMap(data)
		if err != nil {
			return err
		} else if len(m.Starts) < 2 {
			return m.Check(p.Rules)
		}
		p.SetMap(m, name)
		return nil
	}
	if name == "" {
		data = assets.Rules()
	}
	r, err := rules.Parse(data)
	if err == nil {
		p.setRules(r, name)
	}
	return err
}

func (p *Plan) setRules(r *rules.Rules, fileName string) {
	p.Rules, p.Room.OwnRules, p.Room.Factions = r, fileName, nil
	p.Room.Options.Credits = int(r.Start.Credits)
	for _, f := range r.Factions {
		p.Room.Factions = append(p.Room.Factions, f.ID)
	}
	for i, s := range p.Room.Seats {
		if !slices.Contains(p.Room.Factions, s.Faction) {
			p.Room.Seats[i].Faction = ""
		}
	}
}

// Hardest returns the level of the best bot that is not on the player's team.
func (p *Plan) Hardest() (hardest bot.Level) {
	for _, s := range p.Room.Seats {
		if level, err := bot.ParseLevel(s.Level); err == nil && !p.allied(s) {
			hardest = max(hardest, level)
		}
	}
	return hardest
}

// SetLevel gives every bot that is not on the player's team one level.
func (p *Plan) SetLevel(level bot.Level) {
	for i, s := range p.Room.Seats {
		if s.Holder == wire.SeatBot && !p.allied(s) {
			p.Room.Seats[i].Level = level.String()
		}
	}
}

func (p *Plan) allied(s wire.Seat) bool {
	mine := p.Room.SeatOf(You)
	return mine != wire.NoSeat && p.Room.Seats[mine].Team == s.Team
}

// Game returns the match to start, for a player of the given name. The same plan
// gives the same match.
func (p *Plan) Game(name string) (session.Game, error) {
	seed := p.Room.Map.Seed
	game := session.Game{Setup: sim.Setup{Rules: p.Rules, Map: p.Map, Seed: seed}, Seat: wire.NoSeat}
	dice, teams := rand.New(rand.NewPCG(seed, 0)), map[int]bool{}
	for start, s := range p.Room.Seats {
		player := record.Player{Colour: s.Colour, Bot: s.Level}
		if s.Holder == wire.SeatHuman {
			player.Name, game.Seat = name, len(game.Players)
		} else if s.Holder != wire.SeatBot {
			continue
		}
		faction, chosen := p.Rules.Faction(s.Faction)
		if !chosen {
			faction = rules.FactionID(dice.IntN(len(p.Rules.Factions)))
		}
		teams[s.Team] = true
		game.Players = append(game.Players, player)
		game.Setup.Seats = append(game.Setup.Seats, sim.SeatSetup{
			Faction: faction, Team: sim.Team(s.Team), Start: int32(start), Credits: rules.Credits(p.Room.Options.Credits),
		})
	}
	if len(teams) < 2 {
		return game, ErrOneTeam
	}
	if err := p.Map.Check(p.Rules); err != nil {
		return game, fmt.Errorf("the map %s does not suit the rules: %w", p.Map.Name, err)
	}
	return game, nil
}
