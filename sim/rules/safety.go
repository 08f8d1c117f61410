package rules

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// checkSafety reports what the simulation could not play by, in a file whose parts are each sound by
// themselves. Stored rules must pass it, so it may grow stricter only about keys that are new.
func (p *parser) checkSafety() {
	r := p.rules
	if len(r.Factions) == 0 {
		p.file.Fail("faction", "the rules need at least one [faction.ID]")
	}
	if k := &r.Kinds[r.Start.Building]; k.Class != Building || k.IsWall() {
		p.start.Fail("building", "%s must be a building, and no wall, or every player would start defeated", k.ID)
	}
	p.wantClass(p.start, "units", false, r.Start.Units...)
	p.wantClass(p.start, "squad", false, r.Start.Squad...)
	for _, id := range slices.Concat([]KindID{r.Start.Building}, r.Start.Units, r.Start.Squad) {
		if k := &r.Kinds[id]; k.Locomotor == Sea || k.Bridge {
			p.start.Fail("", "%s belongs on water, and players start on land", k.ID)
		}
	}
	for i, t := range p.kinds {
		k := &r.Kinds[i]
		p.wantClass(t, "needs", true, k.Needs...)
		p.wantClass(t, "deploys_to", true, k.DeploysTo)
		p.wantClass(t, "gift", false, k.Gift)
		checkKind(t, k)
		p.checkFooting(t, k)
		p.checkCargo(t, k)
		checkAbility(t, k)
	}
	p.checkUpgrades()
}

// checkFooting reports what a ship or a bridge could not do.
func (p *parser) checkFooting(t *tomlfile.Table, k *Kind) {
	if k.IsShip() {
		t.Forbid("no ore grows on water", "harvest")
	}
	if k.DeploysTo != NoKind && p.rules.Kinds[k.DeploysTo].Bridge {
		t.Fail("deploys_to", "only a map can place a bridge")
	}
	if !k.Bridge {
		return
	}
	t.Forbid("a bridge belongs to no player, and cannot have this", "queue", "capturable", "afloat", "weapons", "wall_span")
	if first := p.rules.BridgeKind(); first != k {
		t.Fail("bridge", "%s is the bridge already, and there can be only one", first.ID)
	}
}

func (p *parser) wantClass(t *tomlfile.Table, key string, building bool, kinds ...KindID) {
	for _, id := range kinds {
		switch {
		case id == NoKind || (p.rules.Kinds[id].Class == Building) == building:
		case building:
			t.Fail(key, "%s is a unit; this must be a building", p.kindIDs[id])
		default:
			t.Fail(key, "%s is a building; this must be a unit", p.kindIDs[id])
		}
	}
}

func checkKind(t *tomlfile.Table, k *Kind) {
	if len(k.Weapons) == 0 {
		t.Forbid("the kind has no weapons", "auto_target", "ammo")
	}
	if most := fixed.Int(k.Sight) - sightMargin; k.AutoTarget > max(most, 0) {
		t.Fail("auto_target", "must end %d inside the sight of %d cells, so be at most %d",
			hundredths(sightMargin), k.Sight, max(hundredths(most), 0))
	}
	if k.IsWall() && k.Size != (fixed.Cell{X: 1, Y: 1}) {
		t.Fail("size", "a wall must be [1, 1]")
	}
	if k.IsWall() {
		t.Forbid("a wall cannot have this", "makes", "gift", "unload", "rearms", "superweapon")
	}
	if k.Crushes && k.Crushable {
		t.Fail("crushes", "a unit cannot both crush and be crushable")
	}
}
