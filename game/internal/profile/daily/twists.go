package daily

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ironstep/game/internal/kit/i18n"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Twist bends the rules alike for both sides. Its texts are twist.ID and twist.ID_note.
type Twist struct {
	ID    string
	bends aspect
	apply func(*patch, *wire.Options)
	// triggers, if set, is part of an add-on that is written once for each seat: SEAT stands for its name, and START for its place.
	triggers string
}

// aspect is what a twist changes. A day's two change different ones, so that neither undoes the other.
type aspect uint8

const (
	income aspect = iota
	production
	combat
	opening
	goal
)

func twists() []Twist {
	none := func(*patch, *wire.Options) {}
	return []Twist{
		{ID: "gold_rush", bends: income, apply: func(p *patch, _ *wire.Options) {
			harvester := p.Kind("harvester")
			p.set("kind.harvester", "harvest", fmt.Sprintf("{ capacity = %d, dig = %d }", 2*harvester.Capacity, 2*harvester.Dig))
			p.set("economy", "ore_per_cell", fmt.Sprint(2*p.Economy.OrePerCell))
		}},
		{ID: "wages", bends: income, apply: func(p *patch, _ *wire.Options) {
			p.set("economy", "ore_per_cell", fmt.Sprint(p.Economy.OrePerCell/4))
		}, triggers: `
[trigger.wages_SEAT]
when = { time = 30 }
every = 30
do = { pay = 1000, seat = "SEAT" }`},
		{ID: "rush_order", bends: production, apply: func(p *patch, _ *wire.Options) {
			p.set("economy", "ticks_per_1000", fmt.Sprint(p.Economy.TicksPer1000/3))
		}},
		{ID: "conscription", bends: production, apply: func(p *patch, _ *wire.Options) {
			p.price(50, func(k *rules.Kind) bool { return k.Class == rules.Infantry })
		}},
		{ID: "air_show", bends: production, apply: func(p *patch, _ *wire.Options) {
			p.price(50, func(k *rules.Kind) bool { return k.Class == rules.Aircraft || k.Rearms })
		}},
		{ID: "doomsday", bends: production, apply: func(p *patch, _ *wire.Options) {
			p.price(33, func(k *rules.Kind) bool { return k.Super.Effect != rules.NoEffect || k.ID == "tech_lab" })
		}},
		{ID: "old_guard", bends: production, apply: func(_ *patch, o *wire.Options) { o.Match.MaxTier = 1 }},
		{ID: "glass", bends: combat, apply: func(p *patch, _ *wire.Options) {
			p.each(func(k *rules.Kind) bool { return k.Class != rules.Building && k.Capacity == 0 }, "hp", func(k *rules.Kind) int32 { return k.HP / 2 })
		}},
		{ID: "forced_march", bends: combat, apply: func(p *patch, _ *wire.Options) {
			const percent = 150
			p.each(func(k *rules.Kind) bool { return k.Class < rules.Aircraft }, "speed", func(k *rules.Kind) int32 {
				return int32(int64(k.Speed) * int64(rules.TicksPerSecond) * percent / int64(fixed.One))
			})
		}},
		{ID: "heroes", bends: combat, apply: func(p *patch, _ *wire.Options) {
			p.set("veterans", "rank_percent", "[50, 150]")
			p.set("veterans", "damage_percent", "40")
		}},
		{ID: "clear_skies", bends: opening, apply: func(_ *patch, o *wire.Options) { o.Match.Fog = sim.NoFog }},
		{ID: "standing_army", bends: opening, apply: func(_ *patch, o *wire.Options) { o.Match.Forces = sim.ArmyForces }},
		{ID: "convoys", bends: opening, apply: none, triggers: `
[force.convoy_SEAT]
seat = "SEAT"
reserve = true
at = START
has = [{ kind = "light_tank", count = 2 }, { kind = "rocketeer", count = 2 }]

[trigger.convoy_SEAT]
when = [{ time = 90 }, { count = "SEAT", kind = "hq" }]
every = 90
do = { reinforce = "convoy_SEAT" }`},
		{ID: "hill", bends: goal, apply: func(_ *patch, o *wire.Options) { o.HillMinutes = 5 }},
		{ID: "regicide", bends: goal, apply: none, triggers: `
[trigger.fallen_SEAT]
when = { count = "SEAT", kind = ["hq", "base_truck"], is = 0 }
do = { lose = "SEAT" }`},
	}
}

// patch gathers changes to some rules. It reads their figures, so a twist follows the rules as they are tuned.
type patch struct {
	*rules.Rules
	tables map[string][]string // the lines of each
}

func (p *patch) set(table, key, value string) {
	if p.tables == nil {
		p.tables = map[string][]string{}
	}
	p.tables[table] = append(p.tables[table], key+" = "+value)
}

func (p *patch) each(fits func(*rules.Kind) bool, key string, value func(*rules.Kind) int32) {
	for i := range p.Kinds {
		if k := &p.Kinds[i]; fits(k) {
			p.set("kind."+k.ID, key, fmt.Sprint(value(k)))
		}
	}
}

func (p *patch) price(percent int32, fits func(*rules.Kind) bool) {
	p.each(fits, "cost", func(k *rules.Kind) int32 { return int32(k.Cost) * percent / 100 / 10 * 10 })
}

func (p *patch) text() []byte {
	text := []byte("extends = \"standard\"\n")
	for _, table := range slices.Sorted(maps.Keys(p.tables)) {
		text = fmt.Appendf(text, "[%s]\n%s\n", table, strings.Join(p.tables[table], "\n"))
	}
	return text
}

// addOn returns the twists' triggers, with those that the set-up has already. It opens by naming the twists.
func (c Challenge) addOn(setup *sim.Setup) (*mission.Mission, error) {
	en, zh := i18n.Load(i18n.English), i18n.Load(i18n.Chinese)
	text := fmt.Appendf(nil, `[mission]
id = %q
title = "daily"
summary = "twists"
[trigger.daily]
do = { say = ["twist0", "twist1"] }
[text.daily]
en = %q
zh = %q
`, idPrefix+c.Day.Start().Format(idLayout), en.T("daily.of", c.Day.String()), zh.T("daily.of", c.Day.String()))
	both := func(lang *i18n.Catalog) string { return c.Twists[0].Describe(lang) + " " + c.Twists[1].Describe(lang) }
	text = fmt.Appendf(text, "[text.twists]\nen = %q\nzh = %q\n", both(en), both(zh))
	for i, t := range c.Twists {
		text = fmt.Appendf(text, "[text.twist%d]\nen = %q\nzh = %q\n", i, t.Describe(en), t.Describe(zh))
		for seat, s := range setup.Seats {
			start := setup.Map.Starts[s.Start]
			words := strings.NewReplacer("SEAT", fmt.Sprint("seat", seat+1), "START", fmt.Sprintf("[%d, %d]", start.X, start.Y))
			text = append(text, words.Replace(t.triggers)+"\n"...)
		}
	}
	file, err := mission.Parse(text)
	if err != nil {
		return nil, err
	}
	if setup.Mission != nil {
		other, err := mission.Parse([]byte(setup.Mission.Source))
		if err != nil {
			return nil, err
		}
		for s, forms := range other.Sections {
			file.Sections[s] = append(file.Sections[s], forms...)
		}
	}
	return file.Compile(setup.Rules, mission.Terms{Difficulty: mission.Normal})
}

// Describe returns the twist's name and what it does.
func (t Twist) Describe(lang *i18n.Catalog) string {
	return lang.T("match.is", lang.T("twist."+t.ID), lang.T("twist."+t.ID+"_note"))
}
