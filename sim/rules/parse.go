package rules

import (
	"slices"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// MaxFileBytes is the size of the largest rules or map file.
const MaxFileBytes = 256 << 10

// The most keys, tables and items in a file. The most kinds, weapons and neutral buildings, with every key, have fewer.
const maxRulesParts, maxMapParts = 24_000, 3000

// Problems is the error of every parser here: a file's mistakes, each with its line and cause.
type Problems = tomlfile.Problems

// Problem is one of Problems.
type Problem = tomlfile.Problem

// Bounds on a rules file. They keep the simulation's products within an int32. Stored rules are read
// against them too, so no bound ever narrows, and a new key has a default that keeps the old behaviour.
const (
	rulesFormat   = 1
	maxFactions   = 16
	maxWeapons    = 256
	maxStartUnits = 24
	maxHighSight  = 8
	maxCost       = 100_000
	maxHP         = 100_000
	maxTicks      = 3600 * TicksPerSecond
	maxTurnRate   = 180 * TicksPerSecond // degrees a second
)

// parser holds a rules file's tables, and the ids by which they name each other.
type parser struct {
	file                                       *tomlfile.File
	rules                                      *Rules
	start                                      *tomlfile.Table
	kinds, upgrades, abilities                 []*tomlfile.Table
	factionIDs, weaponIDs, kindIDs, abilityIDs []string
}

// Parse reads and lints a whole rules file; ParseOver takes patches too. Its error is a Problems.
func Parse(data []byte) (*Rules, error) { return parse(data, true) }

// ParseStored reads the rules that a match carries, and refuses only what is unsafe to play by. So rules
// that one release took open in all later ones, however strict their lint. Its error is a Problems.
func ParseStored(data []byte) (*Rules, error) { return parse(data, false) }

// open opens a rules or map file of any format up to the newest.
func open(data []byte, newest int32, maxParts int) (*tomlfile.File, error) { //nolint:unparam // the two formats are counted apart, and are both at 1
	f, err := tomlfile.Open(data, tomlfile.Limits{Bytes: MaxFileBytes, Parts: maxParts})
	if err != nil {
		return nil, err
	}
	return f, f.Format(newest)
}

func parse(data []byte, lint bool) (*Rules, error) {
	f, err := open(data, rulesFormat, maxRulesParts)
	if err != nil {
		return nil, err
	}
	if lint && f.Has("extends") {
		f.Fail("extends", "this file is a patch, and whole rules are needed here")
		return nil, f.Err()
	}
	return read(f, lint)
}

func read(f *tomlfile.File, lint bool) (*Rules, error) {
	r := &Rules{Source: f.Text, Name: f.Name("name", "Custom"), Author: f.Prose("author", maxRulesAuthor), Texts: readTexts(f.Table)}
	factions, weapons := f.Named("faction", maxFactions), f.Named("weapon", maxWeapons)
	p := parser{file: f, rules: r, kinds: f.Named("kind", MaxKinds)}
	p.factionIDs, p.weaponIDs, p.kindIDs = ids(factions), ids(weapons), ids(p.kinds)
	p.upgrades, p.abilities = f.Named("upgrade", MaxUpgrades), f.Named("ability", MaxAbilities)
	p.abilityIDs = ids(p.abilities)

	r.Economy = readEconomy(f.Sub("economy"))
	r.Veterans = readVeterans(f.Sub("veterans"))
	if f.Has("terrain") {
		r.Heights = readHeights(f.Sub("terrain"))
	}
	for _, t := range factions {
		r.Factions = append(r.Factions, Faction{ID: t.Key, Name: t.Name("name", t.Key), Texts: readTexts(t)})
	}
	for i, t := range weapons {
		r.Weapons = append(r.Weapons, readWeapon(t, WeaponID(i)))
	}
	for i, t := range p.abilities {
		r.Abilities = append(r.Abilities, readAbility(t, i))
	}
	for i, t := range p.kinds {
		r.Kinds = append(r.Kinds, p.readKind(t, KindID(i)))
	}
	p.readUpgrades()
	p.readStart()
	p.readModels()
	if f.Sound() {
		p.checkSafety()
		if lint {
			p.lint()
		}
	}
	if lint {
		f.RefuseUnknownKeys()
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	r.spreadTiers()
	r.Derive()
	return r, nil
}

func ids(tables []*tomlfile.Table) []string {
	list := make([]string, len(tables))
	for i, t := range tables {
		list[i] = t.Key
		checkID(t, "", t.Key)
	}
	return list
}

const idLetters = "abcdefghijklmnopqrstuvwxyz0123456789_"

func isID(id string) bool {
	return id != "" && len(id) <= tomlfile.MaxName && strings.Trim(id, idLetters) == ""
}

func checkID(t *tomlfile.Table, key, id string) {
	if !isID(id) {
		t.Fail(key, "an id is 1 to %d lower-case letters, digits and underscores", tomlfile.MaxName)
	}
}

func (p *parser) readStart() {
	t := p.file.Sub("start")
	p.start = t
	p.rules.Start = Start{
		Credits:  Credits(t.Int("credits", 0, 1_000_000)),
		Building: KindID(t.Choice("building", p.kindIDs)),
		Units:    p.kindList(t, "units", maxStartUnits),
		Squad:    p.kindList(t, "squad", maxStartUnits),
	}
	if !t.Has("squad") {
		p.rules.Start.Squad = slices.DeleteFunc(slices.Clone(p.rules.Start.Units), func(id KindID) bool {
			return id == NoKind || len(p.rules.Kinds[id].Weapons) == 0
		})
	}
}

func (p *parser) kindList(t *tomlfile.Table, key string, limit int) []KindID {
	var list []KindID
	for _, id := range t.Strings(key, limit) {
		list = append(list, KindID(t.Find(key, id, p.kindIDs)))
	}
	return list
}

func readEconomy(t *tomlfile.Table) Economy {
	return Economy{
		OrePerCell:           t.Int("ore_per_cell", 1, 10_000),
		RegrowOre:            t.Int("regrow_ore", 0, 10_000),
		RegrowTicks:          ticks(t, "regrow_ticks", TicksPerSecond),
		TicksPer1000:         Tick(t.Int("ticks_per_1000", 1, 6000)),
		LowPowerPercent:      t.Int("low_power_percent", 1, 100),
		ExtraProducerPercent: t.Int("extra_producer_percent", 0, 100),
		MaxProducers:         t.Int("max_producers", 1, 16),
		BuildReach:           t.Int("build_reach", 1, MaxMapSide),
		RiseTicks:            ticks(t, "rise_ticks", 0),
		SellPercent:          t.Int("sell_percent", 0, 100),
		RepairPercent:        t.Int("repair_percent", 0, 200),
		RepairPerSecond:      t.Int("repair_per_second", 1, 10_000),
		RoadSpeedPercent:     t.Int("road_speed_percent", 100, 130),
		Superweapons:         t.IntOr("superweapons", 1, 1, MaxSuperweapons),
	}
}

func readVeterans(t *tomlfile.Table) Veterans {
	first, second := t.Pair("rank_percent", 1, 10_000)
	if second < first {
		t.Fail("rank_percent", "the second rank must not come before the first")
	}
	return Veterans{
		RankPercent:   [2]int32{first, second},
		DamagePercent: t.Int("damage_percent", 0, 100),
		ArmourPercent: t.Int("armour_percent", 0, 45),
		HealPerSecond: t.Int("heal_per_second", 0, 10_000),
	}
}

func readHeights(t *tomlfile.Table) Heights {
	return Heights{
		Sight:          t.IntOr("high_sight", 0, 0, maxHighSight),
		Range:          optionalLength(t, "high_range", maxArea),
		CliffsStopFire: t.Bool("cliffs_stop_fire"),
	}
}

func ticks(t *tomlfile.Table, key string, least int32) Tick { return Tick(t.Int(key, least, maxTicks)) }

// hundredths converts a length to the unit of the file, rounding down.
func hundredths(n fixed.Num) int32 { return int32(int64(n) * 100 / int64(fixed.One)) }

// length reads hundredths of a cell.
func length(t *tomlfile.Table, key string, lo, hi int32) fixed.Num {
	return fixed.Ratio(t.Int(key, lo, hi), 100)
}

func optionalLength(t *tomlfile.Table, key string, hi int32) fixed.Num {
	return fixed.Ratio(t.IntOr(key, 0, 0, hi), 100)
}

// speed reads hundredths of a cell a second, as cells a tick.
func speed(t *tomlfile.Table, lo, hi int32) fixed.Num {
	return fixed.Ratio(t.Int("speed", lo, hi), 100*TicksPerSecond)
}

// turnRate reads degrees a second, as an angle a tick.
func turnRate(t *tomlfile.Table, key string) fixed.Angle {
	return fixed.Angle(int64(t.Int(key, 30, maxTurnRate)) * int64(fixed.Turn) / (360 * TicksPerSecond))
}
