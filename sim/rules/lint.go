package rules

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// lint checks how the parts of a rules file fit together. Each is sound by itself.
func (p *parser) lint() {
	r := p.rules
	if len(r.Factions) == 0 {
		p.file.Fail("faction", "the rules need at least one [faction.ID]")
	}
	if k := &r.Kinds[r.Start.Building]; k.Class != Building || k.IsWall() {
		p.start.Fail("building", "%s must be a building, and no wall, or every player would start defeated", k.ID)
	}
	p.wantClass(p.start, "units", false, r.Start.Units...)
	for i, t := range p.kinds {
		k := &r.Kinds[i]
		p.wantClass(t, "needs", true, k.Needs...)
		p.wantClass(t, "deploys_to", true, k.DeploysTo)
		p.wantClass(t, "gift", false, k.Gift)
		lintArms(t, k)
		p.lintAbilities(t, k)
	}
	if p.file.Sound() {
		p.lintTechTree()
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

func lintArms(t *tomlfile.Table, k *Kind) {
	if len(k.Weapons) == 0 {
		t.Forbid("the kind has no weapons", "auto_target", "ammo")
		return
	}
	if most := fixed.Int(k.Sight) - sightMargin; k.AutoTarget > max(most, 0) {
		t.Fail("auto_target", "must end %d inside the sight of %d cells, so be at most %d",
			hundredths(sightMargin), k.Sight, max(hundredths(most), 0))
	}
	for i, w := range k.Weapons {
		fires := false
		for a := range Armour(Armours) {
			fires = fires || k.WeaponAgainst(a) == w
		}
		if !fires || slices.Index(k.Weapons, w) < i {
			t.Fail("weapons", "%s would never fire: the weapons before it take all its targets", w.ID)
		}
	}
}

func (p *parser) lintAbilities(t *tomlfile.Table, k *Kind) {
	if k.IsWall() && k.Size != (fixed.Cell{X: 1, Y: 1}) {
		t.Fail("size", "a wall must be [1, 1]")
	}
	if k.IsWall() {
		t.Forbid("a wall cannot have this", "makes", "gift", "unload", "rearms", "superweapon")
	}
	if k.Crushes && k.Crushable {
		t.Fail("crushes", "a unit cannot both crush and be crushable")
	}
	if k.Ammo == 0 && k.RearmTicks > 0 {
		t.Fail("rearm_ticks", "the kind has no ammo to rearm")
	}
	if k.Ammo > 0 && !slices.ContainsFunc(p.rules.Kinds, func(b Kind) bool { return b.Rearms }) {
		t.Fail("ammo", "no building rearms aircraft")
	}
	if k.Capacity > 0 && !slices.ContainsFunc(p.rules.Kinds, func(b Kind) bool { return b.Unload > 0 }) {
		t.Fail("harvest", "no building unloads harvesters")
	}
}

// lintTechTree reports each kind in a queue that no faction it is meant for could ever build.
func (p *parser) lintTechTree() {
	r := p.rules
	trees := make([]techTree, len(r.Factions))
	for f := range trees {
		trees[f] = growTechTree(r, FactionID(f))
	}
	for i, t := range p.kinds {
		k := &r.Kinds[i]
		if k.Queue == NoQueue || slices.ContainsFunc(trees, func(tree techTree) bool { return tree.builds(k) }) {
			continue
		}
		tree := &trees[max(k.Faction, 0)]
		if need := tree.lacks(k); need != NoKind {
			t.Fail("needs", "%s can never be built, because %s cannot be had before it", k.ID, p.kindIDs[need])
		} else {
			t.Fail("queue", "%s can never be built, because no building that can be had makes %s", k.ID, k.Queue)
		}
	}
}

// techTree is all that one faction can come to own, from the start of a match.
type techTree struct {
	faction FactionID
	has     [MaxKinds]bool
	makes   [Queues]bool
}

func growTechTree(r *Rules, f FactionID) techTree {
	tree := techTree{faction: f}
	tree.add(r, r.Start.Building)
	for _, id := range r.Start.Units {
		tree.add(r, id)
	}
	for grew := true; grew; {
		grew = false
		for i := range r.Kinds {
			k := &r.Kinds[i]
			onMaps := k.Capturable && k.Queue == NoQueue
			if !tree.has[i] && (onMaps || tree.builds(k)) {
				tree.add(r, k.Index)
				grew = true
			}
		}
	}
	return tree
}

func (t *techTree) add(r *Rules, id KindID) {
	if id == NoKind || t.has[id] {
		return
	}
	k := &r.Kinds[id]
	t.has[id] = true
	for q, makes := range k.Makes {
		t.makes[q] = t.makes[q] || makes
	}
	t.add(r, k.Gift)
	t.add(r, k.DeploysTo)
}

func (t *techTree) builds(k *Kind) bool {
	return k.Queue != NoQueue && t.makes[k.Queue] && (k.Faction == AnyFaction || k.Faction == t.faction) && t.lacks(k) == NoKind
}

func (t *techTree) lacks(k *Kind) KindID {
	for _, need := range k.Needs {
		if !t.has[need] {
			return need
		}
	}
	return NoKind
}
