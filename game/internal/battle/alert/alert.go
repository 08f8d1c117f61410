// Package alert decides which of a match's events deserve the player's attention, and keeps the
// latest for the HUD. It reads only a fog.View, and leaves the wording to its caller.
package alert

import (
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Topic is what an alert is about. It is also the last part of its translation key.
type Topic string

const (
	BaseAttacked      Topic = "base_attacked"
	HarvesterAttacked Topic = "harvester_attacked"
	UnitAttacked      Topic = "unit_attacked"
	AllyAttacked      Topic = "ally_attacked"
	BuildingLost      Topic = "building_lost"
	BuildingTaken     Topic = "building_taken"
	Captured          Topic = "captured"
	BuildingReady     Topic = "building_ready"
	UnitReady         Topic = "unit_ready"
	Promoted          Topic = "promoted"
	LowPower          Topic = "low_power"
	NoFunds           Topic = "no_funds"
	ExitBlocked       Topic = "exit_blocked"
	SuperBuilt        Topic = "super_built"
	SuperReady        Topic = "super_ready"
	EnemySuperReady   Topic = "enemy_super_ready"
	StrikeWarned      Topic = "strike_warned"
	Researched        Topic = "researched"
	GivenCredits      Topic = "given_credits"
	GivenUnits        Topic = "given_units"
	BridgeFell        Topic = "bridge_fell"
	BridgeRebuilt     Topic = "bridge_rebuilt"
	Defeated          Topic = "defeated"
	Beacon            Topic = "beacon"
	Dropped           Topic = "dropped"
	StandIn           Topic = "stand_in"
	Away              Topic = "away" // StandIn, in a match that an absence loses
	Returned          Topic = "returned"
	Saved             Topic = "saved"
	Reinforced        Topic = "reinforced"
	Checkpoint        Topic = "checkpoint"
	Cued              Topic = "cued"
)

// Tone is how an alert should strike the player.
type Tone uint8

const (
	News Tone = iota
	Good
	Warning
	Danger
)

// Tone returns the tone of alerts on the topic.
func (t Topic) Tone() Tone {
	switch t {
	case BaseAttacked, HarvesterAttacked, UnitAttacked, BuildingLost, BuildingTaken, EnemySuperReady, StrikeWarned:
		return Danger
	case AllyAttacked, LowPower, NoFunds, ExitBlocked, SuperBuilt, BridgeFell, Dropped:
		return Warning
	case Captured, BuildingReady, UnitReady, Promoted, SuperReady, Researched, GivenCredits, GivenUnits, Checkpoint:
		return Good
	}
	return News
}

// Attack reports whether the topic is of something under fire.
func (t Topic) Attack() bool {
	return t == BaseAttacked || t == HarvesterAttacked || t == UnitAttacked || t == AllyAttacked
}

// Alert is one thing that the player is told.
type Alert struct {
	Topic   Topic
	Kind    *rules.Kind    // what it is about, or nil
	Upgrade *rules.Upgrade // or this
	Amount  int32          // of a gift
	Seat    sim.Seat       // whom it is about
	At      fixed.Vec
	Placed  bool // At means something
	Count   int  // how many times it has happened while on show
	Since   time.Duration
}

// How long alerts last, and how seldom they repeat.
const (
	ShowFor  = 6 * time.Second
	MaxShown = 5

	fightLasts  = 15 * time.Second // with no hit for this long, the next is a new fight
	fightRadius = 14 * fixed.One
	fundsEvery  = 20 * time.Second
)

// Feed holds the alerts of one player. The zero Feed is ready to use.
type Feed struct {
	shown      []Alert
	fights     []Alert // recent attacks; Since is the latest hit
	supers     [sim.MaxSeats][]*rules.Kind
	fundsAfter time.Duration
	last       Alert
}

// Shown returns the alerts on show at a time, oldest first.
func (f *Feed) Shown(now time.Duration) []Alert {
	f.shown = slices.DeleteFunc(f.shown, func(a Alert) bool { return now-a.Since > ShowFor })
	return f.shown
}

// Last returns the place of the latest alert that has one. Good news does not displace a
// danger that is still on show.
func (f *Feed) Last() (fixed.Vec, bool) { return f.last.At, f.last.Placed }

// Observe reads one tick's events on behalf of seat, which is fog.Everything for a spectator.
// It calls raised for each new alert.
func (f *Feed) Observe(v *fog.View, seat sim.Seat, now time.Duration, raised func(Alert)) {
	f.fights = slices.DeleteFunc(f.fights, func(a Alert) bool { return now-a.Since > fightLasts })
	raise := func(a Alert) {
		a.Since = now
		if a.Topic != "" && !f.stale(a) {
			f.Raise(a)
			raised(a)
		}
	}
	for i := range v.Events {
		e := &v.Events[i]
		if e.Type == sim.Placed && e.Seat == seat {
			f.shown = slices.DeleteFunc(f.shown, func(a Alert) bool { return a.Topic == BuildingReady && a.Kind.Index == e.Kind })
		}
		raise(alertFor(v, seat, e))
	}
	for i := range v.Players {
		for _, super := range v.Players[i].Supers {
			if sim.Seat(i) != seat && !slices.Contains(f.supers[i], super.Kind) {
				raise(Alert{Topic: SuperBuilt, Kind: super.Kind, Seat: sim.Seat(i)})
			}
		}
	}
	f.noteSupers(v)
}

func (f *Feed) noteSupers(v *fog.View) {
	for i := range v.Players {
		f.supers[i] = f.supers[i][:0]
		for _, super := range v.Players[i].Supers {
			f.supers[i] = append(f.supers[i], super.Kind)
		}
	}
}

// Restart forgets every alert, when the view has jumped to another moment. What stands there is no news.
func (f *Feed) Restart(v *fog.View) {
	*f = Feed{}
	f.noteSupers(v)
}

// Raise shows an alert. One like it that is already on show is counted and renewed instead.
func (f *Feed) Raise(a Alert) {
	a.Count = 1
	f.Shown(a.Since)
	if i := slices.IndexFunc(f.shown, func(b Alert) bool {
		return a.Topic == b.Topic && a.Kind == b.Kind && a.Upgrade == b.Upgrade && a.Seat == b.Seat
	}); i >= 0 {
		a.Count, a.Amount = a.Count+f.shown[i].Count, a.Amount+f.shown[i].Amount
		f.shown = slices.Delete(f.shown, i, i+1)
	}
	if len(f.shown) == MaxShown {
		mildest := max(slices.IndexFunc(f.shown, func(b Alert) bool { return b.Topic.Tone() != Danger }), 0)
		f.shown = slices.Delete(f.shown, mildest, mildest+1)
	}
	f.shown = append(f.shown, a)
	outranked := a.Topic.Tone() == Good && f.last.Topic.Tone() == Danger && a.Since-f.last.Since < ShowFor
	if a.Placed && !outranked {
		f.last = a
	}
}

// stale reports whether the player already knows what a says, and remembers it if not.
func (f *Feed) stale(a Alert) bool {
	if a.Topic == NoFunds {
		if a.Since < f.fundsAfter {
			return true
		}
		f.fundsAfter = a.Since + fundsEvery
	}
	if !a.Topic.Attack() {
		return false
	}
	for i := range f.fights {
		fight := &f.fights[i]
		// A fight round the base goes without saying that units are in it, but not the reverse.
		covers := fight.Topic == a.Topic || a.Topic == UnitAttacked && fight.Topic != AllyAttacked
		if covers && fight.At.Within(a.At, fightRadius) {
			fight.Since = a.Since
			return true
		}
	}
	f.fights = append(f.fights, a)
	return false
}

// alertFor returns the alert that an event means to seat. Its Topic is empty if there is none.
func alertFor(v *fog.View, seat sim.Seat, e *sim.Event) Alert {
	a := Alert{Seat: e.Seat, At: e.At}
	if e.Kind != rules.NoKind {
		a.Kind = &v.Rules.Kinds[e.Kind]
	}
	placed := func(topic Topic) Alert { a.Topic, a.Placed = topic, true; return a }
	building := a.Kind != nil && a.Kind.Class == rules.Building && !a.Kind.IsWall()
	ally := seat != fog.Everything && e.Seat != sim.Neutral && !v.Hostile(e.Seat)
	switch {
	case e.Type == sim.Defeated:
		a.Topic = Defeated
	case e.Type == sim.Charged && e.Seat == seat:
		a.Topic = SuperReady
	case e.Type == sim.Charged && !ally:
		a.Topic = EnemySuperReady
	case e.Type == sim.StrikeWarned && !ally:
		return placed(StrikeWarned)
	case e.Type == sim.BridgeFell:
		return placed(BridgeFell)
	case e.Type == sim.BridgeRebuilt:
		return placed(BridgeRebuilt)
	case e.Type == sim.Captured && sim.Seat(e.Amount) == seat:
		return placed(BuildingTaken)
	case e.Type == sim.Hit && ally && e.Seat != seat && building:
		a.Kind = nil
		return placed(AllyAttacked)
	case e.Type == sim.CameraCued:
		return Alert{Topic: Cued, At: e.At, Placed: true}
	case e.Type == sim.Checkpointed:
		return Alert{Topic: Checkpoint}
	case e.Seat != seat:
	case e.Type == sim.Reinforced:
		a.Kind = nil
		return placed(Reinforced)
	case e.Type == sim.Hit:
		harvester := a.Kind.Capacity > 0
		a.Kind = nil
		if building {
			return placed(BaseAttacked)
		} else if harvester {
			return placed(HarvesterAttacked)
		}
		return placed(UnitAttacked)
	case (e.Type == sim.Died || e.Type == sim.Erased) && building:
		return placed(BuildingLost)
	case e.Type == sim.Captured:
		return placed(Captured)
	case e.Type == sim.Trained:
		return placed(UnitReady)
	case e.Type == sim.Promoted && v.Options.GrandBattle == 0: // there it happens every second
		return placed(Promoted)
	case e.Type == sim.Researched:
		a.Topic, a.Kind, a.Upgrade = Researched, nil, &v.Rules.Upgrades[e.Amount]
	case e.Type == sim.Gifted:
		a.Topic, a.Seat, a.Amount = GivenCredits, e.Giver, e.Amount
		if e.Verb == sim.GiveUnits {
			return placed(GivenUnits)
		}
	case e.Type == sim.Ready:
		a.Topic = BuildingReady
	case e.Type == sim.LowPower:
		a.Topic = LowPower
	case e.Type == sim.NoFunds:
		a.Topic, a.Kind = NoFunds, nil
	case e.Type == sim.ExitBlocked:
		a.Topic = ExitBlocked
	}
	return a
}
