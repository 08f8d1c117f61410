// Package skirmish sets up single-player matches. A Plan has the shape of a
// server's room and takes the same requests, so that one screen edits both.
// It imports sim, net, game/bot and session, and draws nothing.
package skirmish

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ironstep/assets"
	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// You is the player's id in a Plan's Room.
const You wire.MemberID = 1

// MaxSeed bounds the seeds that the game picks, to keep them easy to pass on.
const MaxSeed = 1_000_000

const minSpeedPercent, maxSpeedPercent = 25, 1600

// ErrOneTeam says that a plan has nobody to fight.
var ErrOneTeam = errors.New("a match needs two teams")

// Plan is a skirmish being set up. A method that fails has changed nothing.
type Plan struct {
	Room         wire.Room // its Map.Seed seeds the match as well
	SpeedPercent int
	Rules        *rules.Rules
	Map          *rules.Map
}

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

// NewGrand plans the largest grand battle against a bot.
func NewGrand(seed uint64, level bot.Level) (*Plan, error) {
	p, err := New(catalog.Plain, seed, level)
	p.Room.Options.Match = seating.GrandOptions(p.Room.Options.Match, sim.MaxGrandBattle)
	p.Room.Seats[0].Faction = p.Room.Factions[0]
	return p, err
}

// Trying plans a match against bots on a map, or by a mod. A mod that does not suit the default map gets a
// random one, which is made to suit it.
func Trying(file catalog.File, seed uint64, level bot.Level) (*Plan, error) {
	p, err := New("", seed, level)
	if err == nil {
		err = p.Load(session.UploadKind(file.Kind), cmp.Or(file.Name, string(file.Kind)), []byte(file.Text))
	}
	if err == nil && file.Kind == catalog.ModFile && p.Map.Check(p.Rules) != nil {
		err = p.setMap(wire.MapChoice{Name: catalog.Random, Seed: seed, Players: 2})
	}
	return p, err
}

// Clone returns a copy that later changes to p leave alone.
func (p *Plan) Clone() Plan {
	c := *p
	c.Room.Seats = slices.Clone(p.Room.Seats)
	return c
}

// Equal reports whether two plans have the same choices.
func (p *Plan) Equal(q *Plan) bool {
	return p.Rules == q.Rules && p.Map == q.Map && p.SpeedPercent == q.SpeedPercent &&
		p.Room.Map == q.Room.Map && p.Room.Options == q.Room.Options && slices.EqualFunc(p.Room.Seats, q.Room.Seats, sameChoice)
}

func sameChoice(a, b wire.Seat) bool {
	return a.Holder == b.Holder && a.Level == b.Level && a.Side == b.Side
}

// editor applies the rules of a lobby, in which bots fill the seats that the player leaves.
func (p *Plan) editor() seating.Editor {
	return seating.Editor{Room: &p.Room, BotLevel: seating.Levels(bot.Parse), Filler: p.Hardest().String()}
}

// Apply carries out one of a lobby's requests.
func (p *Plan) Apply(request wire.Message) error {
	if r, ok := request.(*wire.SetMap); ok {
		return p.setMap(r.MapChoice)
	}
	return p.editor().Apply(You, request)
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
	p.editor().Fit(len(m.Starts))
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
	r, err := catalog.ParseRules(data)
	if err == nil {
		p.setRules(r, name)
	}
	return err
}

func (p *Plan) setRules(r *rules.Rules, fileName string) {
	p.editor().ChangeRules(p.Rules, r)
	p.Rules, p.Room.OwnRules = r, fileName
}

// Hardest returns the level of the best bot that is not on the player's team.
func (p *Plan) Hardest() (hardest bot.Level) {
	for _, s := range p.Room.Seats {
		if profile, err := bot.Parse(s.Level); err == nil && !p.allied(s) {
			hardest = max(hardest, profile.Level)
		}
	}
	return hardest
}

func (p *Plan) allied(s wire.Seat) bool {
	mine := p.Room.SeatOf(You)
	return mine != wire.NoSeat && p.Room.Seats[mine].Team == s.Team
}

// Game returns the match to start, for a player of the given name. The same plan
// gives the same match.
func (p *Plan) Game(name string) (session.Game, error) {
	game := session.Game{Kind: record.KindSkirmish, Setup: seating.Setup(&p.Room, p.Rules, p.Map, p.Room.Map.Seed), Players: seating.Players(&p.Room)}
	if game.Seat = slices.IndexFunc(game.Players, func(p record.Player) bool { return p.Bot == "" }); game.Seat != wire.NoSeat {
		game.Players[game.Seat].Name = name
	}
	if !p.editor().Contested() {
		return game, ErrOneTeam
	}
	if err := p.Map.Check(p.Rules); err != nil {
		return game, fmt.Errorf("the map %s does not suit the rules: %w", p.Map.Name, err)
	}
	return game, nil
}
