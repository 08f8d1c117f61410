package setup

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"ironstep/game/internal/kit/ui"
	"ironstep/net/catalog"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const minute = 60 * rules.TicksPerSecond

// HillMinutes is the usual length of hold the hill.
const HillMinutes = 5

var standardTopTier = sync.OnceValue(func() int32 { return catalog.Standard().TopTier() })

// matchRow takes a row that sums up the match's options, and opens them.
func (p *panels) matchRow(f *ui.Form) {
	env := p.Env
	changed := p.changedOptions()
	button := ui.Button{Label: env.T("match.standard"), Tip: strings.Join(changed, "\n"), Selected: len(changed) > 0}
	if len(changed) == 1 && p.room.Options.HillMinutes != 0 {
		button.Label = env.T("match.hill")
	} else if len(changed) > 0 {
		button.Label = env.T("match.changed", len(changed))
	}
	if env.UI.Button(p.id+".options.match", f.Row(env.T("match.title")), button) {
		p.Dialog = p.matchDialog
	}
}

// changedOptions describes each option that is not as in an ordinary match.
func (p *panels) changedOptions() (changed []string) {
	env, o := p.Env, p.room.Options.Match
	note := func(differs bool, name, value string) {
		if differs {
			changed = append(changed, env.T("match.is", env.T("match."+name), value))
		}
	}
	note(p.room.Options.HillMinutes != 0, "hill", p.hillName(p.room.Options.HillMinutes))
	note(o.GrandBattle != 0, "grand", p.grandName(o.GrandBattle))
	note(o.Fog != sim.FullFog, "fog", p.fogName(o.Fog))
	note(o.Forces != sim.StandardForces, "forces", p.forcesName(o.Forces))
	note(o.MaxTier != 0, "tier", p.tierName(o.MaxTier))
	note(o.NoSuperweapons, "superweapons", env.T("match.superweapons_off"))
	note(o.ShortGame, "defeat", env.T("match.defeat_short"))
	note(o.TimeLimit != 0, "time", p.timeName(o.TimeLimit))
	for i, seat := range p.room.Seats {
		note(seating.Playing(seat) && seat.Handicap != 0, "handicaps", p.seatName(i)+" "+p.handicapName(seat.Handicap))
	}
	return changed
}

func (p *panels) matchDialog() (closed bool) {
	if p.room == nil { // the connection has gone
		return true
	}
	const optionRows, width = 7, 460
	env, u := p.Env, p.Env.UI
	rows := optionRows + 2 + len(seating.Players(p.room)) // the handicaps' heading and note take about two
	return u.Dialog("match", env.T("match.title"), width, ui.DialogChrome+float64(rows)*(u.RowHeight()+ui.Gap), func(r ui.Rect) {
		u.Form("match", r, func(f *ui.Form) {
			p.matchOptions(f)
			f.Heading(env.T("match.handicaps"))
			f.Note(env.T("match.handicaps_note"))
			p.handicaps(f)
		})
	})
}

func (p *panels) matchOptions(f *ui.Form) {
	env, o := p.Env, p.room.Options
	m, locked := &o.Match, !p.owner() || p.room.OwnRecord != ""
	either := func(name, off, on string, value *bool) {
		i := slices.Index([]bool{false, true}, *value)
		choose(f, name, env.T("match."+name), &i, []int{0, 1}, func(i int) string { return env.T("match." + [...]string{off, on}[i]) }, locked)
		*value = i == 1
	}
	choose(f, "hill", env.T("match.hill"), &o.HillMinutes, []int{0, 3, HillMinutes, 10, 15}, p.hillName, locked)
	p.grandRow(f, &o, locked)
	choose(f, "fog", env.T("match.fog"), &m.Fog, []sim.Fog{sim.FullFog, sim.ExploredFog, sim.NoFog}, p.fogName, locked)
	choose(f, "tier", env.T("match.tier"), &m.MaxTier, p.tiers(), p.tierName, locked)
	if !p.grand() {
		choose(f, "forces", env.T("match.forces"), &m.Forces, []sim.Forces{sim.StandardForces, sim.NoForces, sim.SquadForces, sim.ArmyForces}, p.forcesName, locked)
		either("superweapons", "superweapons_on", "superweapons_off", &m.NoSuperweapons)
		either("defeat", "defeat_long", "defeat_short", &m.ShortGame)
	}
	choose(f, "time", env.T("match.time"), &m.TimeLimit, []rules.Tick{0, 10 * minute, 15 * minute, 20 * minute, 30 * minute, 45 * minute, 60 * minute}, p.timeName, locked)
	if o != p.room.Options {
		p.send(wire.ChangeOptions(p.room.Options, o))
	}
}

// tiers lists no limit, and then each tier that rules something out.
func (p *panels) tiers() (list []int32) {
	for tier := range p.topTier {
		list = append(list, tier)
	}
	return list
}

func (p *panels) handicaps(f *ui.Form) {
	for i, seat := range p.room.Seats {
		if !seating.Playing(seat) {
			continue
		}
		side, locked := seat.Side, !p.maySet(seat) || p.room.OwnRecord != ""
		if choose(f, "handicap"+strconv.Itoa(i), p.seatName(i), &side.Handicap, []int{0, 10, 20, 30, 40, 50}, p.handicapName, locked) {
			p.send(&wire.SetSide{Seat: i, Side: side})
		}
	}
}

func (p *panels) seatName(i int) string {
	seat := p.room.Seats[i]
	if seat.Holder == wire.SeatBot {
		seat.Name = p.Env.BotName(seat.Level)
	}
	return strconv.Itoa(i+1) + ". " + seat.Name
}

func (p *panels) hillName(minutes int) string {
	if minutes == 0 {
		return p.Env.T("match.hill_off")
	}
	return p.Env.T("match.hill_minutes", minutes)
}

func (p *panels) fogName(fog sim.Fog) string { return p.Env.T("match.fog_" + fog.String()) }

func (p *panels) forcesName(forces sim.Forces) string {
	return p.Env.T("match.forces_" + forces.String())
}

func (p *panels) tierName(tier int32) string {
	if tier == 0 {
		return p.Env.T("match.no_limit")
	}
	return p.Env.T("match.tier_number", int(tier))
}

func (p *panels) timeName(limit rules.Tick) string {
	if limit == 0 {
		return p.Env.T("match.no_limit")
	}
	return p.Env.T("match.minutes", int((limit+minute-1)/minute))
}

func (p *panels) handicapName(percent int) string {
	if percent == 0 {
		return p.Env.T("match.no_handicap")
	}
	return strconv.Itoa(percent) + "%"
}
