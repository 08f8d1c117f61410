package sim

import "testing"

// wantNumbered fails unless the values count up from 0. Stored numbers never change, so the lists that
// it is given only grow at their ends.
func wantNumbered[T ~int32](t *testing.T, count int, values ...T) {
	t.Helper()
	if len(values) != count {
		t.Errorf("%d values of %T are pinned, and there are %d", len(values), values[0], count)
	}
	for i, v := range values {
		if int(v) != i {
			t.Errorf("the %T that was number %d is now %d", v, i, v)
		}
	}
}

func TestNumbersNeverChange(t *testing.T) {
	wantNumbered(t, len(verbs), NoVerb, Move, AttackMove, Attack, ForceFire, Stop, Hold, Guard, Patrol, Scatter, Harvest, Capture, Deploy,
		SetStance, Rally, Produce, Pause, Resume, Cancel, Repeat, Place, Sell, Repair, Superweapon, Surrender,
		Research, CancelResearch, UseAbility, GiveCredits, GiveUnits, Enter, Unload, Fetch, Mend, Choose, Signal)
	wantNumbered(t, len(audiences), Fired, Arced, Impact, Hit, Died, Crushed, Erased, Trained, Placed, Sold, Captured, Promoted, WarpOut,
		WarpIn, Shielded, Refused, Ready, Delivered, LowPower, NoFunds, ExitBlocked, Charged, Defeated,
		Researched, AbilityUsed, Disabled, StrikeWarned, StrikeLanded, Gifted, BridgeFell, BridgeRebuilt, Entered, Exited, Cleared,
		Said, CameraCued, ObjectiveChanged, Offered, Checkpointed, Reinforced, Triggered)
	wantNumbered(t, len(refusalTexts), Accepted, Malformed, OutOfPlay, NotYours, NoUnits, BadTarget, OffMap, WrongFaction, NoProducer,
		NeedsTech, AtLimit, QueueFull, NotReady, Obstructed, TooFar, NoPower, Unreachable, NoAmmo,
		Forbidden, Excluded, NoRoom, NoExit, Laden)
	wantNumbered(t, int(Fogs), FullFog, ExploredFog, NoFog)
	wantNumbered(t, int(ForcesChoices), StandardForces, NoForces, SquadForces, ArmyForces)
	wantNumbered(t, int(Stances), Defensive, Aggressive, HoldFire)
}

func TestEveryNumberHasItsLineInItsTable(t *testing.T) {
	names := map[string]bool{"": true}
	for v := range Verbs {
		if names[v.String()] {
			t.Errorf("verb %d has no name of its own", v)
		}
		names[v.String()] = true
	}
	for e := range EventType(len(audiences)) {
		if (e.Audience() == Nobody) != (e == Triggered) { // which is only for the lab
			t.Errorf("event %d has the audience %v", e, e.Audience())
		}
	}
	for r := range Refusal(len(refusalTexts)) {
		if r.String() == "" {
			t.Errorf("refusal %d has no text", r)
		}
	}
	if unknown := EventType(len(audiences)); unknown.Audience() != Nobody || Verbs.IsTask() || Verb(-1).String() != "unknown" {
		t.Error("an unknown number has properties")
	}
}
