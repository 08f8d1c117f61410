package sim

import (
	"errors"
	"fmt"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// Counters this large leave room for years of play before they wrap.
const maxCounter = 1 << 30

// validate checks all that Step relies on in a decoded state, and blocks the
// buildings' cells on the way.
func (w *World) validate() error {
	if len(w.counters) != 1 || len(w.players) == 0 {
		return errors.New("it holds no match")
	}
	if c := w.counters[0]; c.tick < 0 || c.tick > maxCounter || c.lastEntity > maxCounter || c.lastShot > maxCounter ||
		c.planCursor < 0 || c.winner < 0 || c.winner > MaxSeats {
		return errors.New("its counters are out of range")
	}
	if len(w.ore) != len(oreCells(w.terrain)) {
		return errors.New("its ore does not fit the map")
	}
	if err := w.Options().Check(); err != nil {
		return err
	}
	if w.population() > MaxEntities || !w.distinctIDs() {
		return errors.New("its passengers are too many, or share an id")
	}
	w.fitKinds()
	return errors.Join(
		each("player", w.players, w.validPlayer),
		each("entity", w.entities, w.validEntity),
		each("queued task", w.queued, w.validQueuedTask),
		each("job", w.jobs, w.validJob),
		each("shot", w.shots, w.validShot),
		each("ore cell", w.ore, w.validOre),
		each("corner", w.routes, w.validCorner),
		each("project", w.projects, w.validProject),
		each("strike", w.strikes, w.validStrike),
		each("cloud", w.clouds, w.validCloud),
		each("passenger", w.passengers, w.validPassenger),
		each("tally", w.tallies, w.validTally),
		each("build step", w.buildSteps, w.validBuildStep),
		w.validateMission(),
		each("unit", w.entities, w.validFooting),
	)
}

func each[Rows ~[]T, T comparable](name string, rows Rows, valid func(int, *T) bool) error {
	for i := range rows {
		if !valid(i, &rows[i]) {
			return fmt.Errorf("%s %d is impossible under these rules and this map", name, i)
		}
	}
	return nil
}

func (w *World) validPlayer(_ int, p *Player) bool {
	seat := SeatSetup{Faction: p.Faction, Team: p.Team, Credits: p.Credits, Handicap: p.Handicap}
	return seat.check(w.rules) == nil && uint64(p.Upgrades)>>len(w.rules.Upgrades) == 0 && p.Charge >= 0 && w.terrain.Bounds().Has(p.Start) &&
		!slices.ContainsFunc(p.Queues[:], impossibleQueue) && !impossibleQueue(p.ships)
}

func impossibleQueue(q Queue) bool {
	return q.Progress < 0 || q.Progress > fixed.One || q.Paid < 0 || q.Paid > MaxCredits
}

// typed reports whether e has a kind, an owner and a form, without which nothing else about it can be asked.
func (w *World) typed(e *Entity) bool {
	return w.isKind(e.Kind) && (e.Owner == Neutral || w.isSeat(e.Owner)) && e.active == flagOf(e.active.on())
}

func (w *World) validEntity(i int, e *Entity) bool {
	return w.soundEntity(e) && (i == 0 || e.ID > w.entities[i-1].ID)
}

// soundEntity checks all about an entity or a passenger but its place in its table.
func (w *World) soundEntity(e *Entity) bool {
	if !w.typed(e) || !w.validPoints(e.Pos, e.drive.goal, e.drive.end, e.drive.hub, e.chore.anchor, e.chore.shotFrom) || !validZone(e.drive.zone) || e.chore.sighted != 0 && !w.isKind(e.chore.sighted-1) {
		return false
	}
	k := w.kind(e)
	if k.Bridge && !w.validBridge(e, k) || e.fallen.on() && !k.Bridge {
		return false
	}
	if k.Class == rules.Building && !k.Bridge && (w.footprint(e).Centre() != e.Pos || w.occupy(k, e.Pos) != nil) {
		return false
	}
	return e.ID > 0 && e.ID <= w.counters[0].lastEntity &&
		e.charge >= 0 && e.disabledFor >= 0 && (!e.active.on() || k.Ability != nil && k.Ability.Lasts()) && e.HP > 0 && e.HP <= k.HP &&
		e.Altitude >= 0 && e.Altitude <= CruiseAltitude && e.Stance >= 0 && e.Stance < Stances &&
		e.Rank >= 0 && e.Rank <= topRank && e.Load >= 0 && e.Load <= max(k.Ammo, int32(k.Capacity)) && e.faded >= 0 &&
		w.validTask(&e.Task) && e.chore.ore >= 0 && int(e.chore.ore) <= len(w.ore) &&
		e.drive.corner >= 0 && int(e.drive.corner) <= len(w.routes)
}

func validZone(z zone) bool {
	const largest = rules.MaxSpanLength * fixed.Half
	return z.half == z.half.Clamp(fixed.Vec{}, fixed.Vec{X: largest, Y: largest}) && z.inner >= 0 && z.inner <= z.radius && z.radius <= far &&
		z.bonus >= 0 && z.bonus <= far
}

func (w *World) validFooting(_ int, e *Entity) bool {
	return !w.typed(e) || !onGround(w.kind(e)) || w.under(e).Open(e.Pos.Cell())
}

func (w *World) validTask(t *Task) bool {
	return t.Verb >= 0 && t.Verb < Verbs && t.pace >= 0 && w.validPoints(t.To, t.From, t.hub)
}

func (w *World) validQueuedTask(i int, q *queuedTask) bool {
	return w.validTask(&q.task) && (i == 0 || q.unit >= w.queued[i-1].unit)
}

func (w *World) validJob(_ int, j *Job) bool {
	return w.isSeat(j.Seat) && w.isKind(j.Kind) && w.rules.Kinds[j.Kind].Queue != rules.NoQueue && j.Count > 0 && j.Count <= MaxQueued
}

func (w *World) validShot(i int, s *Shot) bool {
	return w.isSeat(s.Owner) && s.Weapon >= 0 && int(s.Weapon) < len(w.rules.Weapons) &&
		w.rules.Weapons[s.Weapon].Delivery.Travels() && w.validPoints(s.Pos, s.To) &&
		s.ID <= w.counters[0].lastShot && (i == 0 || s.ID > w.shots[i-1].ID) && s.power >= 0 && s.power <= maxPower
}

func (w *World) validProject(i int, p *Project) bool {
	return w.isSeat(p.Seat) && w.isUpgrade(p.Upgrade) && !impossibleQueue(p.Queue) &&
		!slices.ContainsFunc(w.projects[:i], func(other Project) bool { return other.Seat == p.Seat && other.Upgrade == p.Upgrade })
}

func (w *World) validStrike(_ int, s *Strike) bool {
	return w.isSeat(s.Seat) && w.isKind(s.Kind) && w.rules.Kinds[s.Kind].Super.Effect.Strikes() && w.validPoints(s.From, s.To) &&
		s.WarnedAt >= 0 && s.WarnedAt < s.LandsAt && s.LandsAt <= s.EndsAt && s.EndsAt-s.LandsAt == w.rules.Kinds[s.Kind].Super.Ticks
}

func (w *World) validCloud(i int, c *Cloud) bool {
	return w.isSeat(c.Seat) && w.validPoints(c.Pos) && c.Radius > 0 && c.Radius <= far && c.From >= 0 && c.From < c.Until &&
		cloudsOf(w.clouds[:i], c.Seat) < maxClouds
}

func (w *World) validOre(i int, o *OreCell) bool {
	return w.terrain.At(o.Cell).IsOre() && o.Amount >= 0 && o.Amount <= w.rules.Economy.OrePerCell &&
		(i == 0 || w.terrain.Index(o.Cell) > w.terrain.Index(w.ore[i-1].Cell))
}

func (w *World) validCorner(i int, c *path.Corner) bool {
	return w.terrain.Bounds().Has(c.Cell) && c.Left >= 0 && c.Left <= path.MaxLength && c.Next >= 0 && int(c.Next) <= i
}

func (w *World) validPoints(points ...fixed.Vec) bool {
	return !slices.ContainsFunc(points, func(p fixed.Vec) bool { return p != w.onMap(p) })
}
