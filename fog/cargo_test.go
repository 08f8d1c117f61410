package fog_test

import (
	"reflect"
	"testing"

	"ironstep/sim"
)

// boarded has seat 1 put two units into a carrier out of sight, and then a scout of seat 0 come to look at it.
func boarded(t *testing.T, carrier, unit string, enters bool) *watched {
	parts := []string{
		spawn("carrier", 1, carrier, 44, 4), spawn("units", 1, unit, 43, 4) + "grid = [1, 2]\n", spawn("scout", 0, "troop_carrier", 5, 4),
		order(0, "scout", "move", "to = [37, 4]"),
	}
	if sim.Can(standard.Kind(carrier), sim.Hold) {
		parts = append(parts, order(0, "carrier", "hold", ""))
	}
	if enters {
		return watch(t, append(parts, order(1, "units", "enter", `target = "carrier"`))...)
	}
	return watch(t, append(parts, order(1, "units", "move", "to = [70, 4]"))...)
}

func TestWorldsThatDifferOnlyInsideAnEnemyCarrierGiveEqualViews(t *testing.T) {
	for _, carrier := range []string{"troop_carrier", "lifter", "bunker", "house"} {
		full := boarded(t, carrier, "rifleman", true)
		others := []*watched{boarded(t, carrier, "engineer", true), boarded(t, carrier, "engineer", false)}
		for range 220 {
			full.advance(1)
			for i, other := range others {
				if other.advance(1); !reflect.DeepEqual(full.look(0), other.look(0)) {
					t.Fatalf("%s, case %d: the views differ at tick %d", carrier, i, full.World.Tick())
				}
			}
		}
		own := full.look(1).Entity(1)
		if full.look(0).Entity(1) == nil || len(own.Passengers) != 2 || own.Passengers[0].Kind.ID != "rifleman" || own.Room() != own.Kind.Cargo.Slots-2 {
			t.Errorf("the %s is unseen, or its owner sees %+v inside", carrier, own.Passengers)
		}
	}
}

func TestAHouseIsRememberedAsEmptyOnceItsHolderIsDefeated(t *testing.T) {
	w := watch(t,
		spawn("home", -1, "house", 12, 4), spawn("man", 1, "engineer", 14, 4), spawn("scout", 0, "troop_carrier", 8, 4),
		order(0, "man", "enter", `target = "home"`), order(10, "scout", "move", "to = [70, 18]"), order(200, "home", "surrender", ""))
	for _, owner := range []sim.Seat{1, sim.Neutral} {
		w.advance(150)
		if home := w.look(0).Entity(1); home == nil || !home.Remembered || home.Owner != owner {
			t.Fatalf("at tick %d the house is %+v", w.World.Tick(), home)
		}
	}
}
