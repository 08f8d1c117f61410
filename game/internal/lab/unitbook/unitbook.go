// Package unitbook writes a set of rules as tables for players to read.
// It imports only sim/fixed, sim/rules and counters.
package unitbook

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

type book struct {
	strings.Builder
	*rules.Rules
}

// Markdown returns the page for r. For the standard rules that is docs/units.md.
func Markdown(ctx context.Context, r *rules.Rules) (string, error) {
	b := &book{Rules: r}
	b.WriteString("# Units, buildings and weapons\n\nWritten from the rules by `ironstep-lab rules --units`. " +
		"Lengths are in cells, speeds in cells a second, and times in seconds.\n")
	b.section("Buildings", "Building", "Id", "Faction", "Cost", "Time", "Health", "Size", "Power", "Sight", "Needs", "Weapons", "Abilities")
	for i := range r.Kinds {
		if k := &r.Kinds[i]; k.Class == rules.Building {
			b.kind(k, fmt.Sprintf("%d×%d", k.Size.X, k.Size.Y), fmt.Sprintf("%+d", k.Power), b.buildingAbilities(k))
		}
	}
	b.section("Units", "Unit", "Id", "Faction", "Cost", "Time", "Health", "Armour", "Speed", "Sight", "Needs", "Weapons", "Abilities")
	for i := range r.Kinds {
		if k := &r.Kinds[i]; k.Class != rules.Building {
			b.kind(k, k.Armour.String(), cells(k.Speed*rules.TicksPerSecond), b.unitAbilities(k))
		}
	}
	if err := b.counters(ctx); err != nil {
		return "", err
	}
	b.section("Weapons\n\nThe five armour columns give the damage a second against one target, before critical hits and veterancy.",
		"Weapon", "Delivery", "Damage", "Reload", "Range", "Infantry", "Light", "Heavy", "Building", "Air", "Also")
	for i := range r.Weapons {
		b.weapon(&r.Weapons[i])
	}
	b.upgrades()
	b.abilities()
	return b.String(), nil
}

func (b *book) section(title string, columns ...string) {
	b.WriteString("\n## " + title + "\n\n")
	b.row(columns...)
	b.WriteString(strings.Repeat("| --- ", len(columns)) + "|\n")
}

func (b *book) row(columns ...string) {
	for _, text := range columns {
		b.WriteString("| " + strings.ReplaceAll(text, "|", `\|`) + " ")
	}
	b.WriteString("|\n")
}

// kind writes a row. Its two middle columns differ between buildings and units.
func (b *book) kind(k *rules.Kind, first, second string, abilities notes) {
	cost, time := "", ""
	if k.Queue != rules.NoQueue {
		cost, time = fmt.Sprint(k.Cost), seconds(k.BuildTicks)
	}
	var weapons []string
	for _, w := range k.Weapons {
		weapons = append(weapons, "`"+w.ID+"`")
	}
	abilities.add(k.Spotter, "sees high ground from below")
	abilities.add(k.Sonar > 0, "finds cloaked ships within %s", cells(k.Sonar))
	abilities.add(k.Tier > 1, "tier %d", k.Tier)
	abilities.add(k.Limit > 0, "at most %d", k.Limit)
	b.row(k.Name, "`"+k.ID+"`", b.faction(k.Faction), cost, time, fmt.Sprint(k.HP), first, second, fmt.Sprint(k.Sight),
		b.names(k.Needs), strings.Join(weapons, ", "), strings.Join(abilities, "; "))
}

func (b *book) faction(f rules.FactionID) string {
	if f == rules.AnyFaction {
		return "all"
	}
	return b.Factions[f].Name
}

func (b *book) names(kinds []rules.KindID) string {
	var names []string
	for _, id := range kinds {
		names = append(names, b.Kinds[id].Name)
	}
	return strings.Join(names, ", ")
}

func (b *book) buildingAbilities(k *rules.Kind) (n notes) {
	n.add(k.Bridge, "lies where the map has a bridge that can fall")
	n.add(k.Locomotor == rules.Sea, "stands on water")
	for q := range k.Products {
		n.add(true, "makes %s", q)
	}
	n.add(k.MendsShips > 0, "mends ships within %s", cells(k.MendsShips))
	n.add(k.MendsVehicles > 0, "mends a vehicle by %d a second", k.MendsVehicles)
	n.add(k.House, "belongs to whoever is inside")
	n.addCargo(k)
	n.add(k.Unload > 0, "takes ore at %d credits a second", k.Unload*rules.TicksPerSecond)
	if k.Gift != rules.NoKind {
		n.add(true, "comes with a %s", b.Kinds[k.Gift].Name)
	}
	n.add(k.Income > 0, "pays %d credits a second", k.Income)
	n.add(k.Radar, "radar")
	n.add(k.Rearms, "rearms aircraft")
	n.add(k.IsWall(), "joins walls up to %d away", k.WallSpan)
	n.add(k.Super.Effect == rules.Warp, "warps units within %s, every %s", cells(k.Super.Radius), seconds(k.Super.ChargeTicks))
	n.add(k.Super.Effect == rules.Shield, "shields units within %s for %s, every %s",
		cells(k.Super.Radius), seconds(k.Super.Ticks), seconds(k.Super.ChargeTicks))
	if s := &k.Super; s.Effect == rules.Lance {
		n.add(true, "after a warning of %s, sweeps `%s` with a radius of %s along up to %s in %s, every %s",
			seconds(s.WarningTicks), s.Weapon.ID, cells(s.Radius), cells(s.Length), seconds(s.Ticks), seconds(s.ChargeTicks))
	} else if s.Effect == rules.Missile {
		n.add(true, "after a warning of %s, strikes with `%s` within %s, every %s", seconds(s.WarningTicks), s.Weapon.ID, cells(s.Radius), seconds(s.ChargeTicks))
	}
	n.add(k.NeedsPower, "stops without power")
	n.add(!k.Capturable, "cannot be captured")
	return n
}

func (b *book) unitAbilities(k *rules.Kind) (n notes) {
	n.add(k.IsShip(), "sails")
	n.add(k.Locomotor == rules.Amphibious, "drives and sails")
	n.addCargo(k)
	n.add(k.Capacity > 0, "carries %d credits of ore", k.Capacity)
	if k.DeploysTo != rules.NoKind {
		n.add(true, "deploys into a %s", b.Kinds[k.DeploysTo].Name)
	}
	n.add(k.Captures, "captures buildings")
	n.add(k.Cloak.RevealTicks > 0, "cloaked beyond %s", cells(k.Cloak.Detect))
	n.add(k.Ammo > 0, "carries %d, and rearms in %s", k.Ammo, seconds(k.RearmTicks))
	if k.Ability != nil {
		n.add(true, "%s", k.Ability.Name)
	}
	n.add(k.Crushes, "crushes")
	n.add(k.Crushable, "can be crushed")
	return n
}

func (b *book) weapon(w *rules.Weapon) {
	columns := []string{"`" + w.ID + "`", w.Delivery.String(), fmt.Sprint(w.Damage), seconds(w.Reload), cells(w.Range)}
	for _, percent := range w.Versus {
		perSecond := ""
		if percent > 0 {
			perSecond = decimal(float64(w.Damage*percent)*rules.TicksPerSecond/100/float64(w.Reload), 10)
		}
		columns = append(columns, perSecond)
	}
	var n notes
	n.add(w.OnlyAfloat, "hits only what is afloat")
	n.add(w.MinRange > 0, "minimum range %s", cells(w.MinRange))
	n.add(w.Splash > 0, "splash %s", cells(w.Splash))
	n.add(w.Scatter > 0, "scatter %s", cells(w.Scatter))
	n.add(w.CritPercent > 0, "%d%% critical", w.CritPercent)
	n.add(w.Clears > 0, "%d%% reaches those in a house", w.Clears)
	n.add(w.Jumps > 0, "%d jumps of up to %s, each keeping %d%%", w.Jumps, cells(w.JumpReach), w.JumpPercent)
	b.row(append(columns, strings.Join(n, "; "))...)
}

type notes []string

func (n *notes) add(when bool, format string, args ...any) {
	if when {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

func (n *notes) addCargo(k *rules.Kind) {
	var classes []string
	for _, class := range [...]rules.Class{rules.Infantry, rules.Vehicle} {
		if k.Carries(&rules.Kind{Class: class, Bulk: 1}) {
			classes = append(classes, class.String())
		}
	}
	n.add(classes != nil, "%d slots for %s passengers", k.Cargo.Slots, strings.Join(classes, " or "))
	n.add(k.Cargo.Fires, "they fire from inside")
}

func cells(n fixed.Num) string    { return decimal(float64(n)/float64(fixed.One), 100) }
func seconds(t rules.Tick) string { return decimal(float64(t)/rules.TicksPerSecond, 100) }

// decimal writes x to the nearest 1/parts.
func decimal(x, parts float64) string {
	return strconv.FormatFloat(math.Round(x*parts)/parts, 'f', -1, 64)
}
