package sound

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/sound/synth"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// source is a sound of the world, before it has a place. The zero source is silence.
type source struct {
	clip       *synth.Clip
	gain       float32
	everywhere bool // it is heard however far away it is
}

func (p *Player) near(n noise, gain float32) source { return source{p.noises[n], gain, false} }

func (p *Player) far(n noise, gain float32) source { return source{p.noises[n], gain, true} }

// soundOf returns the sound of one of a view's events.
func (p *Player) soundOf(v *fog.View, e *sim.Event) source {
	switch e.Type {
	case sim.Fired:
		return source{clip: p.weapons[e.Weapon], gain: 0.55 + 0.4*heft(&v.Rules.Weapons[e.Weapon])}
	case sim.Arced:
		return p.near(spark, 0.5)
	case sim.Impact:
		return p.soundOfImpact(v, e)
	case sim.Died:
		return p.soundOfDeath(&v.Rules.Kinds[e.Kind])
	case sim.Crushed:
		return p.near(crunch, 0.6)
	case sim.Erased:
		return p.near(vanish, 0.8)
	case sim.Placed:
		return p.near(construction, 0.9)
	case sim.Sold:
		return p.near(coins, 0.8)
	case sim.Delivered:
		return p.near(coins, 0.3)
	case sim.WarpOut:
		return p.far(warpOut, 1.1)
	case sim.WarpIn:
		return p.far(warpIn, 1.1)
	case sim.Shielded:
		return p.far(shield, 1.1)
	case sim.Entered:
		return p.near(boarding, 0.6)
	case sim.Exited:
		return p.near(alighting, 0.6)
	case sim.Cleared:
		return p.near(clearing, 0.9)
	case sim.BridgeFell:
		return p.near(bridgeFall, 1.25)
	case sim.BridgeRebuilt:
		return p.near(bridgeBuilt, 0.9)
	case sim.AbilityUsed:
		return p.soundOfAbility(v.Rules.Kinds[e.Kind].Ability)
	case sim.Disabled:
		return p.near(powerDown, 0.6)
	case sim.StrikeWarned:
		if v.Rules.Kinds[e.Kind].Super.Effect == rules.Lance {
			return p.far(lanceWarning, 1.1)
		}
		return p.far(missileLaunch, 1.1)
	case sim.StrikeLanded:
		if v.Rules.Kinds[e.Kind].Super.Effect == rules.Lance {
			return p.far(lanceStrike, 1.1)
		}
		return p.far(missileBlast, 1.3)
	}
	return source{}
}

func (p *Player) soundOfImpact(v *fog.View, e *sim.Event) source {
	switch w := &v.Rules.Weapons[e.Weapon]; {
	case w.OnlyAfloat && w.Delivery.Travels():
		return p.near(torpedoHit, 1)
	case w.Delivery.Travels() && !e.Air && missedAtSea(v, e):
		return p.near(splash, 0.4+0.4*heft(w))
	case w.Delivery == rules.Lob || w.Delivery == rules.Bomb:
		return p.near(blast, 0.5+0.5*heft(w))
	case w.Delivery.Travels():
		return p.near(strike, 0.3+0.3*heft(w))
	}
	return source{}
}

// missedAtSea reports whether a shot came down in open water, and hurt nothing that the view shows there.
func missedAtSea(v *fog.View, shot *sim.Event) bool {
	if c := shot.At.Cell(); v.Map.At(c) != rules.Water || v.Map.BridgeAt(c) >= 0 {
		return false
	}
	const reach = 2 * fixed.One
	return !slices.ContainsFunc(v.Events, func(e sim.Event) bool { return e.Type == sim.Hit && e.At.Within(shot.At, reach) })
}

func (p *Player) soundOfDeath(k *rules.Kind) source {
	switch {
	case k.Class == rules.Infantry:
		return p.near(fall, 0.5)
	case k.IsShip():
		return p.near(sinking, 1.1)
	case k.Class == rules.Building && !k.IsWall():
		return p.near(collapse, 1.25)
	}
	return p.near(explosion, 1)
}

func (p *Player) soundOfAbility(a *rules.Ability) source {
	switch a.Effect {
	case rules.Entrench:
		return p.near(digging, 0.6)
	case rules.Boost:
		return p.near(boost, 0.6)
	case rules.Blink:
		return p.near(blink, 0.8)
	case rules.Smoke:
		return p.near(smoke, 0.9)
	case rules.Pulse:
		return p.near(pulse, 1)
	}
	return source{}
}

// soundOfStrike returns what a strike that is under way starts to sound in the view's tick.
func (p *Player) soundOfStrike(v *fog.View, s *sim.Strike) source {
	const (
		fallTicks = 30 // as long as missileFall
		burnTicks = 10 // lanceBurn starts again so often, and so sounds unbroken
	)
	switch lance := v.Rules.Kinds[s.Kind].Super.Effect == rules.Lance; {
	case lance && v.Tick >= s.LandsAt && (v.Tick-s.LandsAt)%burnTicks == 0:
		return p.near(lanceBurn, 1)
	case !lance && v.Tick == s.LandsAt-fallTicks:
		return p.near(missileFall, 1.1)
	}
	return source{}
}
