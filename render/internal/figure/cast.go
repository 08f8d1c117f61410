package figure

import (
	"math"

	"ironstep/fog"
	"ironstep/render/internal/model"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Cast poses the entities of one match.
type Cast struct {
	roles roles

	view    *fog.View
	between float32
	now     float64 // seconds
	elapsed float32 // seconds since the last frame
	walls   map[fixed.Cell]bool
	// An aircraft rolls into its bank over several frames, so the last frame's are kept.
	banks, lastBanks map[sim.ID]float32
	ramps, lastRamps map[sim.ID]ramp
}

// bobDepth is how far a ship rises and falls, in cells.
const bobDepth = 0.022

// Seconds that animations take.
const (
	recoilTime = 0.13
	fallTime   = 0.45
	rollTime   = 0.25
)

// NewCast returns the cast of a match on a map of a theme, and gives the painter its models.
func NewCast(p *Painter, r *rules.Rules, theme string) *Cast {
	p.use(Library(r))
	return &Cast{
		roles: newRoles(p.library, r, theme),
		walls: map[fixed.Cell]bool{}, banks: map[sim.ID]float32{}, lastBanks: map[sim.ID]float32{},
		ramps: map[sim.ID]ramp{}, lastRamps: map[sim.ID]ramp{},
	}
}

// Begin starts a frame of a view, between 0 and 1 of the way from its previous tick to its own.
func (c *Cast) Begin(v *fog.View, between float32) {
	now := (float64(v.Tick) - 1 + float64(between)) / rules.TicksPerSecond
	c.view, c.between, c.now, c.elapsed = v, between, now, float32(math.Abs(now-c.now))
	c.banks, c.lastBanks = c.lastBanks, c.banks
	clear(c.banks)
	c.ramps, c.lastRamps = c.lastRamps, c.ramps
	clear(c.ramps)
	clear(c.walls)
}

// wallAt reports whether a wall stands on a cell. Only a frame that shows one looks for them all.
func (c *Cast) wallAt(at fixed.Cell) bool {
	if len(c.walls) == 0 {
		for i := range c.view.Entities {
			if e := &c.view.Entities[i]; e.Kind.IsWall() {
				c.walls[e.Pos.Cell()] = true
			}
		}
	}
	return c.walls[at]
}

// Still sets f's model, scale and pose to show a kind at rest in a cell. A building faces as it always
// does; a unit keeps f's heading.
func (c *Cast) Still(f *Figure, k *rules.Kind, faction rules.FactionID, at fixed.Cell) {
	f.play(c.roles.of(k, faction, at), k)
}

func (f *Figure) play(part *role, k *rules.Kind) {
	f.Model, f.Scale, f.Pose, f.Lift, f.Spun = part.model, part.scale, model.Pose{}, 0, 0
	if k.Class == rules.Building {
		f.Heading = 0
	}
	f.Aim = f.Heading
}

// Remains is Still for what is left of a kind some seconds after it died: a soldier falls, and all else is a wreck.
func (c *Cast) Remains(f *Figure, k *rules.Kind, faction rules.FactionID, at fixed.Cell, seconds float32) {
	c.Still(f, k, faction, at)
	if f.Model.Parts[0].Moves(model.Fall) {
		t := min(seconds/fallTime, 1)
		f.Pose.Amount[model.Fall] = t * (0.5 + 0.5*t)
		return
	}
	f.Pose.Wreck = true
	f.Aim += 0.8 // the turret is knocked askew
}

// Sink turns the remains in f into a ship that has gone so far down, from 0 to 1, if its model can sink.
func (f *Figure) Sink(sunk float32) {
	if f.Model.Afloat {
		f.Pose, f.Aim = model.Pose{Sunk: max(sunk, 0.01)}, f.Heading
	}
}

// Figure sets all of f that follows from an entity of Begin's view: its model, scale, lift, headings and pose.
// Its place on the screen and its colours are the caller's.
func (c *Cast) Figure(f *Figure, e *fog.Entity) {
	k, faction := e.Kind, rules.AnyFaction
	if e.Owner != sim.Neutral {
		faction = c.view.Players[e.Owner].Faction
	}
	f.Heading = c.angle(e.Prev.Facing, e.Facing)
	part := c.roles.of(k, faction, e.Pos.Cell())
	f.play(part, k)
	f.Pose.Upgrades = part.worn(e.Upgrades)
	if k.TurretTurn > 0 {
		f.Aim = c.angle(e.Prev.Aim, e.Aim)
	}
	// Each entity keeps its own time, so that a crowd does not move as one.
	clock := c.now + float64(e.ID%64)*0.37
	amount := &f.Pose.Amount
	if e.FiredAt > 0 && !e.Remembered && c.now-float64(e.FiredAt-1)/rules.TicksPerSecond < recoilTime {
		amount[model.Recoil] = 1
	}
	if k.Cargo.Slots > 0 {
		c.carrier(f, e)
	}
	switch k.Class {
	case rules.Building:
		c.building(f, e, clock)
	case rules.Aircraft:
		f.Lift = cells(e.Prev.Altitude) + cells(e.Altitude-e.Prev.Altitude)*c.between
		f.Lift *= 1 + 0.025*swing(clock*0.4)
		amount[model.Bank] = c.bank(e)
		f.Spun = spun(clock)
		amount[model.Work] = cycle(clock * 5)
	default:
		if e.Moving {
			amount[model.Stride] = swing(clock * min(1+float64(cells(k.Speed))*rules.TicksPerSecond*0.7, 4))
		}
		if k.IsShip() {
			f.Lift = -bobDepth * (1 + swing(clock*0.35))
		}
		if e.Digging {
			amount[model.Work] = cycle(clock * 4)
		}
		if Entrenched(e) {
			amount[model.Dig] = 1
		}
		if e.Load > 0 {
			amount[model.Fill] = max(cells(e.Load), 0.2) // any load shows
		}
	}
}

func (c *Cast) building(f *Figure, e *fog.Entity, clock float64) {
	f.Pose.Unbuilt = 1 - cells(e.Built)
	if e.Kind.IsWall() {
		at := e.Pos.Cell()
		for i, step := range [...]fixed.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if c.wallAt(at.Add(step)) {
				f.Pose.Amount[model.East+model.Channel(i)] = 1
			}
		}
	}
	if e.Kind.Super.Effect != rules.NoEffect && e.Owner != sim.Neutral {
		f.Pose.Amount[model.Fill] = c.charge(e)
	}
	if !e.Remembered && !e.Unpowered && !e.Disabled && e.Owner != sim.Neutral && e.Built == fixed.One {
		f.Spun = spun(clock)
		f.Pose.Amount[model.Stride] = swing(clock * 0.45)
	}
}

// charge returns how far a superweapon has charged, from 0 to 1. Everyone sees its countdown and its strikes.
func (c *Cast) charge(e *fog.Entity) float32 {
	const nearly = 0.8 // it shows as full only once it is
	for _, s := range c.view.Strikes {
		if s.Seat == e.Owner && s.Kind == e.Kind.Index && e.Kind.Super.Effect == rules.Lance {
			return 1
		}
	}
	for _, s := range c.view.Players[e.Owner].Supers {
		if s.Kind.Index != e.Kind.Index {
			continue
		}
		if s.Left == 0 {
			return 1
		}
		return nearly * (1 - float32(s.Left)/float32(e.Kind.Super.ChargeTicks))
	}
	return 0
}

// Entrenched reports whether a unit has dug in or braced itself.
func Entrenched(e *fog.Entity) bool { return e.Active && e.Kind.Ability.Effect == rules.Entrench }

func (c *Cast) bank(e *fog.Entity) float32 {
	var bank float32
	if e.Altitude > 0 {
		bank = float32(e.Prev.Facing.To(e.Facing)) / float32(max(e.Kind.Turn, 1))
	}
	if last, ok := c.lastBanks[e.ID]; ok {
		bank = approach(last, bank, c.elapsed/rollTime)
	}
	c.banks[e.ID] = bank
	return bank
}

// angle interpolates a heading the short way round, in radians.
func (c *Cast) angle(from, to fixed.Angle) float32 {
	return (float32(from) + float32(from.To(to))*c.between) * (2 * math.Pi / float32(fixed.Turn))
}

func cells(n fixed.Num) float32 { return float32(n) / float32(fixed.One) }

// spun returns a Figure's Spun at a time. Spins are whole degrees a second, so they all come round again
// after 360 seconds.
func spun(seconds float64) float32 { return 360 * cycle(seconds/360) }

// cycle returns the part of a turn that is left over from whole ones.
func cycle(turns float64) float32 { return float32(turns - math.Floor(turns)) }

// swing goes from -1 to 1 and back once a turn, easing at the ends.
func swing(turns float64) float32 {
	t := 2*cycle(turns) - 1
	return 4 * t * (1 - max(t, -t))
}
