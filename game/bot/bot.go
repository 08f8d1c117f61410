// Package bot plays one seat of a match: a fog.View goes in, and ordinary
// orders come out. The same seed and Views give the same orders on every
// platform. It imports only sim and fog.
package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/script"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Bot is one computer player. It works out what to do from what it owns, so a
// new one can take over a seat at any tick, and none needs saving.
type Bot struct {
	situation

	economy    economy
	production production
	builder    builder
	scouts     scouts
	army       army
	raiders    raiders
	fleet      fleet
	ferry      ferry
	abilities  abilities
	marshal    *marshal // plays a grand battle instead

	script *script.Player // plays instead of the parts above, if there is one
}

// situation is what the parts of a bot share. Its pointers into the View hold
// for one thought.
type situation struct {
	seat    sim.Seat
	skill   skill
	opening opening
	spurned rules.UpgradeSet // the sides of the either-ors that it does not take
	rand    fixed.Rand

	v   *fog.View
	me  *fog.Player
	kit *arsenal.Kit

	census
	roster
	actionBudget
	attention
	purse     purse
	intel     intel
	land      land
	sea       sea
	hurts     []hurt
	call      call
	navigator navigator
}

// New returns a bot of a level, with no Style, for a seat.
func New(level Level, seat sim.Seat, seed uint64) *Bot { return Profile{Level: level}.New(seat, seed) }

// Due reports whether the bot thinks at this tick, and so needs a View. No two
// seats are due at the same tick.
func (b *Bot) Due(tick rules.Tick) bool { return (tick-rules.Tick(b.seat))%b.skill.reaction == 0 }

// Think returns the bot's orders, given its own seat's View at a tick when it
// is Due. It reads the View only during the call. The orders are the caller's to keep.
func (b *Bot) Think(v *fog.View) []sim.Order {
	if b.script != nil {
		return b.followScript(v)
	}
	s := &b.situation
	if v.Options.GrandBattle > 0 {
		if b.marshal == nil {
			b.marshal = new(marshal)
		}
		return b.marshal.think(s, v)
	}
	if !s.look(v) {
		return nil
	}
	if s.beaten() {
		s.act(sim.Order{Verb: sim.Surrender})
		return s.orders
	}
	// When actions run short, the earlier parts get them.
	dodge(s)
	if s.partnering() {
		assist(s)
	}
	b.economy.evacuate(s)
	b.builder.place(s, &b.economy, &b.army)
	b.production.spend(s, &b.economy, &b.army, &b.builder.walls, &b.scouts)
	fireSuperweapons(s, &b.army)
	b.abilities.use(s, &b.army)
	fight(s)
	capture(s)
	b.scouts.explore(s, &b.army)
	service(s, &b.army)
	b.ferry.run(s, &b.army, &b.economy)
	garrison(s, &b.ferry)
	b.army.command(s, &b.scouts)
	flyAircraft(s, &b.army)
	intercept(s, &b.army)
	b.fleet.sail(s)
	b.economy.work(s)
	b.raiders.raid(s, &b.army)
	b.builder.mend(s, &b.economy)
	return s.orders
}

// beaten reports whether the bot can never fight or build again, and has no
// ally to live on for. Giving up spares the winner a search for its last building.
func (s *situation) beaten() bool {
	return len(s.units) == len(s.squads[harvesting]) && len(s.friends) == 0 && len(s.alliedBase) == 0 &&
		len(s.shipyards) == 0 && !slices.ContainsFunc(s.base, isProducer)
}

// look starts a thought, and reports whether there is anything to think about.
func (s *situation) look(v *fog.View) bool {
	s.v, s.me = v, &v.Players[s.seat]
	if s.me.Defeated || v.Outcome.Over {
		return false
	}
	if s.kit == nil {
		// Reading the rules and the map takes two thoughts, so that neither is long.
		s.kit = arsenal.NewKit(v.Rules, s.me.Faction, v.Options)
		s.spurned = spurnUpgrades(v.Rules, &s.rand)
		s.land.chart = survey.NewChart(v.Map, rules.Land)
		s.land.findFields(v)
		return false
	}
	since := s.refilledAt
	s.refill(v.Tick, s.skill.apm)
	s.purse.count(s.me, s.skill.idles)
	s.takeCensus(v)
	s.callRoll(v)
	s.intel.note(s)
	s.attend(len(v.Entities) + len(s.intel.sightings))
	s.land.study(s)
	s.noteHurts(since)
	s.heed()
	return true
}
