package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Style is a way to play that an opponent can recognise. Any Level can play any Style.
type Style int32

// The styles.
const (
	Mixed   Style = iota // no habit: the seed picks an opening
	Rush                 // attacks early and often, with cheap units
	Raider               // sends fast units round the flanks at harvesters
	Siege                // builds towers, and then brings long guns
	Air                  // builds an airfield early, and strikes from the sky
	Economy              // takes field after field, and attacks late with a large army
	Drops                // lands troops behind the base
	Styles  = Drops + 1
)

var styleNames = [Styles]string{"mixed", "rush", "raider", "siege", "air", "economy", "drops"}

// String returns the style's name in flags, rooms and records.
func (s Style) String() string { return styleNames[s] }

// temper returns a skill with what the style needs to show at any level. Only an Easy bot keeps all of its truce.
func (s Style) temper(sk skill) skill {
	switch {
	case s == Rush && sk.gathers:
		sk.truce /= 2
	case s == Raider:
		sk.raids = true
	case s == Siege:
		sk.garrisons = true
	}
	return sk
}

// opening returns a way to play in the style.
func (s Style) opening(rand *fixed.Rand) opening {
	o := opening{
		start: []step{{docks, 2, 0}, {barracks, 1, 0}, {factories, 1, 0}},
		wave:  10_000, taste: tastes{foot: 60, wheels: 100, wings: 60},
		greed: 7, escort: 600, fleet: 100, caution: arsenal.Even, raidShare: 15, raidPause: minute,
	}
	add := func(steps ...step) { o.steps = append(o.steps, steps...) }
	switch s {
	case Mixed:
		switch rand.Below(4) {
		case 0: // an early attack
			o.wave, o.greed = 6000, o.greed-1
		case 1: // a second field
			add(step{mines, 2, 2400})
		case 2: // technology
			add(step{tiers, 1, 1800}, step{tiers, 2, 3000})
			o.superAt = 9000
		case 3: // aircraft
			add(step{airfields, 1, 3000})
			o.taste[wings] = 90
		}
	case Rush:
		o.start, o.escort = []step{{docks, 1, 0}, {factories, 1, 0}, {barracks, 1, 0}, {docks, 2, 2400}}, 1200
		o.wave, o.greed, o.caution, o.taste, o.fancy = 2400, 2, 60, tastes{foot: 90, wheels: 100, wings: 30}, fancyCheap
	case Raider:
		add(step{factories, 2, 1200}, step{factories, 3, 4200})
		o.greed, o.raidShare, o.raidPause, o.taste, o.fancy = 4, 50, 10*second, tastes{foot: 45, wheels: 100, wings: 30}, fancyFast
	case Siege:
		add(step{towers, 2, 0}, step{tiers, 1, 1200}, step{bunkers, 1, 1800}, step{towers, 4, 2400}, step{tiers, 2, 4200}, step{towers, 7, 6000})
		o.wave, o.besieges, o.fancy = 12_000, true, fancyLongGuns
	case Air:
		add(step{airfields, 1, 1200}, step{airfields, 2, 7000})
		o.taste[wings] = 350
	case Economy:
		add(step{mines, 2, 1200}, step{mines, 3, 4200}, step{mines, 4, 8000})
		o.wave, o.greed, o.fleet = 14_000, o.greed+2, 125
	case Drops:
		add(step{airfields, 1, 1800})
		o.drops, o.taste = true, tastes{foot: 100, wheels: 100, wings: 40}
	}
	return o
}

func fancyCheap(k *rules.Kind) int64 {
	if len(k.Needs) == 0 {
		return 130
	}
	return 100
}

func fancyFast(k *rules.Kind) int64 {
	if raids(k) {
		return 130 + 11*int64(min(k.Speed*rules.TicksPerSecond, 6*fixed.One))/int64(fixed.One)
	}
	return 100
}

func fancyLongGuns(k *rules.Kind) int64 {
	if arsenal.IsLongGun(k) {
		return 180
	}
	return 100
}
