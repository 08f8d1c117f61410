package sim_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var chaosSeeds = flag.Int("chaos", 4, "seeds of random orders to run")

// melee returns a small map on which 8 seats in 4 teams each own one of nearly everything.
func melee(t testing.TB, seed uint64) *arena {
	a, random := newArena(t, 88, 48), fixed.NewRand(seed)
	quick := *withKind("warp_gate", func(k *rules.Kind) { k.Super.ChargeTicks = 60 })
	quick.Kind("shield_dome").Super.ChargeTicks = 60
	for _, id := range [...]string{"sun_lance", "siege_missile"} {
		super := &quick.Kind(id).Super
		super.ChargeTicks = super.WarningTicks + super.Ticks + 1
	}
	quick.Upgrades = slices.Clone(quick.Upgrades)
	for i := range quick.Upgrades {
		quick.Upgrades[i].Ticks /= 16
	}
	quick.Kind("hq").Power = 900
	for i := range quick.Kinds {
		quick.Kinds[i].BuildTicks /= 8
	}
	quick.Kind("bridge").HP, quick.Kind("crawler").Locomotor = 40, rules.Amphibious
	pulse := *quick.Kind("arc_tank").Ability
	pulse.Range, pulse.Radius = fixed.Int(32), fixed.Int(8) // so that one aimed at random is likely to catch something
	quick.Kind("arc_tank").Ability = &pulse
	quick.Derive()
	a.setup.Options.Fog = sim.Fog(seed % uint64(sim.Fogs))
	a.setup.Rules, a.setup.Seed, a.setup.Seats = &quick, seed, nil
	for range 14 {
		a.paint(area(random.Below(88), 17+random.Below(11), 1+random.Below(6), 1+random.Below(3)), rules.Terrain(1+random.Below(7)))
	}
	// A river with four bridges parts north from south, and one base lies on a plateau.
	a.paint(area(0, 21, 80, 6), rules.Water)
	for x := int32(18); x < 80; x += 20 {
		a.span(area(x, 21, 2, 6), false)
	}
	a.paint(area(22, 17, 22, 2), rules.Ground)
	a.paint(area(30, 17, 3, 1), rules.Ramp)
	a.raise(area(22, 0, 22, 17))
	for seat := range sim.Seat(sim.MaxSeats) {
		faction := rules.FactionID(seat % 2)
		a.setup.Seats = append(a.setup.Seats, sim.SeatSetup{Faction: faction, Team: sim.Team(1 + random.Below(4)), Credits: 9000, Handicap: 10 * int32(seat%3)})
		home := cellAt(int32(seat%4)*22, int32(seat/4)*31)
		harbour, span := cellAt(int32(seat)*10, 22), a.setup.Map.Bridges[seat%4].Ends()[seat/4]
		a.add(seat, "engineer", span.Min)
		var buildings, units, ships int32
		for _, k := range quick.Kinds {
			switch {
			case k.Faction != rules.AnyFaction && k.Faction != faction, k.Bridge:
			case k.IsShip():
				a.add(seat, k.ID, harbour.Add(cellAt(4+ships/4, ships%4)))
				ships++
			case k.Locomotor == rules.Sea:
				a.add(seat, k.ID, harbour)
			case k.Class == rules.Building:
				a.add(seat, k.ID, home.Add(cellAt(buildings%7*3, buildings/7*4)))
				buildings++
			default:
				a.add(seat, k.ID, home.Add(cellAt(units, 14)))
				units++
			}
		}
	}
	a.start()
	return a
}

// randomOrders returns a tick's orders. Most are plausible, and some have a field spoilt.
func randomOrders(w *sim.World, random *fixed.Rand) (orders []sim.Order) {
	all := w.Entities()
	for range random.Below(6) {
		if len(all) == 0 {
			break
		}
		pick := func() *sim.Entity { return &all[random.Below(int32(len(all)))] }
		lead, target := pick(), pick()
		o := sim.Order{
			Seat: lead.Owner, Verb: sim.Verb(random.Below(int32(sim.Verbs))), Queued: random.Below(3) == 0, Line: random.Below(6) == 0,
			Units: []sim.ID{lead.ID}, To: target.Pos.Add(random.InDisc(fixed.Int(5))), From: lead.Pos,
			Kind: rules.KindID(random.Below(int32(len(w.Rules().Kinds)))), Count: random.Below(3), Stance: sim.Stance(random.Below(3)),
			Upgrade: rules.UpgradeID(random.Below(int32(len(w.Rules().Upgrades)))), Ally: sim.Seat(random.Below(sim.MaxSeats)),
		}
		if random.Below(3) > 0 {
			o.Target = target.ID
		}
		for range random.Below(60) {
			if e := pick(); e.Owner == o.Seat {
				o.Units = append(o.Units, e.ID)
			}
		}
		switch {
		case o.Verb == sim.Surrender && random.Below(200) > 0, o.Verb == sim.Sell && random.Below(20) > 0:
			o.Verb, o.Units = sim.Produce, nil
		case o.Verb == sim.Place && len(w.Jobs()) > 0:
			job := w.Jobs()[random.Below(int32(len(w.Jobs())))]
			o.Seat, o.Kind, o.Units = job.Seat, job.Kind, nil
		}
		if random.Below(4) == 0 {
			aimAtBridge(w, &o, lead)
		}
		aimCargo(w, &o, random)
		spoil(&o, random)
		orders = append(orders, o)
	}
	return orders
}

// aimAtBridge turns an attack or a capture on the bridge that is nearest to its leader, if there is one.
func aimAtBridge(w *sim.World, o *sim.Order, lead *sim.Entity) {
	if o.Verb != sim.Attack && o.Verb != sim.ForceFire && o.Verb != sim.Capture {
		return
	}
	var nearest *sim.Entity
	for i := range w.Entities() {
		e := &w.Entities()[i]
		if e.Owner == o.Seat && w.KindOf(e).Captures {
			o.Units = append(o.Units, e.ID)
		}
		if w.KindOf(e).Bridge && (nearest == nil || e.Pos.DistSq(lead.Pos) < nearest.Pos.DistSq(lead.Pos)) {
			nearest = e
		}
	}
	if nearest != nil {
		o.Target, o.To = nearest.ID, nearest.Pos
	}
}

// aimCargo turns most orders to enter or to be mended on one of the sender's carriers or depots, and gives most orders to unload to all its carriers.
func aimCargo(w *sim.World, o *sim.Order, random *fixed.Rand) {
	if !slices.Contains(cargoVerbs, o.Verb) || random.Below(4) == 0 {
		return
	}
	var found int32
	for i := range w.Entities() {
		e := &w.Entities()[i]
		switch k := w.KindOf(e); {
		case e.Owner != o.Seat && !k.House:
		case o.Verb == sim.Unload && k.Cargo.Slots > 0 && e.Owner == o.Seat:
			o.Units = append(o.Units, e.ID)
		case o.Verb == sim.Enter && k.Cargo.Slots > 0, o.Verb == sim.Mend && k.MendsVehicles > 0, o.Verb == sim.Fetch && k.Bulk > 0:
			if found++; random.Below(found) == 0 {
				o.Target, o.To = e.ID, e.Pos
			}
		}
	}
}

func spoil(o *sim.Order, random *fixed.Rand) {
	junk := int32(random.Uint64()) >> random.Below(32)
	switch random.Below(48) {
	case 0:
		o.Seat = sim.Seat(junk)
	case 1:
		o.Verb = sim.Verb(junk) << 5
	case 2:
		o.Units = append(o.Units, sim.ID(junk), o.Target)
	case 3:
		o.Target = sim.ID(junk)
	case 4:
		o.To.X = fixed.Num(junk)
	case 5:
		o.From.Y = fixed.Num(junk)
	case 6:
		o.Kind = rules.KindID(junk)
	case 7:
		o.Count, o.Stance = junk, sim.Stance(junk)
	case 8:
		o.Upgrade, o.Ally = rules.UpgradeID(junk), sim.Seat(junk)
	}
}

func restored(t testing.TB, w *sim.World) *sim.World {
	t.Helper()
	back, err := sim.Restore(w.Rules(), w.Map(), w.AppendSnapshot(nil))
	if err != nil {
		t.Fatalf("tick %d: %v", w.Tick(), err)
	}
	return back
}

// TestRandomOrders plays a world beside a twin that is restored or copied on every tick.
func TestRandomOrders(t *testing.T) {
	happened := map[sim.EventType]int{}
	for seed := range uint64(*chaosSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, random := melee(t, seed).World, fixed.NewRand(seed)
			twin, spare := w.Clone(), new(sim.World)
			for range 900 {
				if w.Tick()%3 == 0 {
					spare.CopyFrom(twin)
					twin, spare = spare, twin
				} else {
					twin = restored(t, twin)
				}
				orders := randomOrders(w, &random)
				w.Step(orders)
				twin.Step(orders)
				if w.Hash() != twin.Hash() || !slices.Equal(w.Events(), twin.Events()) {
					t.Fatalf("tick %d: the twin differs: %s", w.Tick(), sim.Diff(w, twin))
				}
				if problem := misplaced(w); problem != "" {
					t.Fatalf("tick %d: %s", w.Tick(), problem)
				}
				if slices.ContainsFunc(w.Players(), func(p sim.Player) bool { return p.Credits < 0 }) {
					t.Fatalf("tick %d: negative credits in %+v", w.Tick(), w.Players())
				}
				for _, e := range w.Events() {
					happened[e.Type]++
				}
			}
		})
	}
	for _, event := range []sim.EventType{sim.Fired, sim.Arced, sim.Died, sim.Trained, sim.Placed, sim.Sold, sim.WarpIn, sim.Shielded, sim.Refused,
		sim.Researched, sim.AbilityUsed, sim.Disabled, sim.StrikeLanded, sim.Gifted, sim.BridgeFell, sim.BridgeRebuilt,
		sim.Entered, sim.Exited,
	} {
		if happened[event] == 0 && !t.Failed() {
			t.Errorf("the orders never brought about event %d, so it went untested", event)
		}
	}
}

func TestOrderForAnotherPlayersUnitsChangesNothing(t *testing.T) {
	a := melee(t, 1)
	quiet := a.Clone()
	quiet.Step(nil)
	theirs := a.lightTanks()
	a.Step([]sim.Order{moveOrder(theirs, pointAt(40, 20))})
	if diff := sim.Diff(a.World, quiet); diff != "" || a.Events()[0].Reason != sim.NotYours {
		t.Errorf("first event %+v, difference %q", a.Events()[0], diff)
	}
}

// Random orders reach what the standard battle does not: research, abilities, strikes and gifts.
func TestRandomOrdersDoNotAllocate(t *testing.T) {
	start, random := melee(t, 2).World, fixed.NewRand(2)
	w, script := start.Clone(), make([][]sim.Order, 500)
	for tick := range script {
		script[tick] = randomOrders(w, &random)
		w.Step(script[tick])
	}
	if allocations := testing.AllocsPerRun(1, func() {
		w.CopyFrom(start)
		for _, orders := range script {
			w.Step(orders)
		}
	}); allocations > 0 {
		t.Errorf("they made %v allocations", allocations)
	}
}
