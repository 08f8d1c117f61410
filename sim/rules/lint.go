package rules

import (
	"slices"

	"ironstep/sim/internal/tomlfile"
)

// lint reports what is safe to play by, but cannot be what the author meant. Stored rules are spared it.
func (p *parser) lint() {
	for i, t := range p.kinds {
		lintArms(t, &p.rules.Kinds[i])
		p.lintLaunch(t, &p.rules.Kinds[i])
		p.lintAbilities(t, &p.rules.Kinds[i])
	}
	for i, t := range p.abilities {
		lintAbility(t, &p.rules.Abilities[i])
	}
	for i, t := range p.upgrades {
		p.lintUpgrade(t, &p.rules.Upgrades[i])
	}
	if p.file.Sound() {
		p.lintTechTree()
	}
}

func lintArms(t *tomlfile.Table, k *Kind) {
	for i, w := range k.Weapons {
		fires := false
		for a := range Armour(Armours) {
			fires = fires || k.firstWeapon(a, false) == w || k.firstWeapon(a, true) == w
		}
		if !fires || slices.Index(k.Weapons, w) < i {
			t.Fail("weapons", "%s would never fire: the weapons before it take all its targets", w.ID)
		}
	}
}

// lintLaunch reports a unit whose producers all stand where it could never leave them.
func (p *parser) lintLaunch(t *tomlfile.Table, k *Kind) {
	if k.Queue == NoQueue || !k.IsShip() {
		return
	}
	ashore := func(b Kind) bool { return b.Produces(k.MadeIn()) && b.Locomotor == Land }
	afloat := func(b Kind) bool { return b.Produces(k.MadeIn()) && b.Locomotor == Sea }
	if slices.ContainsFunc(p.rules.Kinds, ashore) && !slices.ContainsFunc(p.rules.Kinds, afloat) {
		t.Fail("queue", "%s is a ship, and no building that makes %s is afloat", k.ID, k.MadeIn())
	}
}

func (p *parser) lintAbilities(t *tomlfile.Table, k *Kind) {
	if a := k.Ability; a != nil && a.Lasts() && a.Modifier != (Modifier{}) && !a.changes(k) {
		t.Fail("ability", "%s changes nothing that the kind has", a.ID)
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

// lintTechTree reports each upgrade, and each kind in a queue, that no faction it is meant for could ever have.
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
			t.Fail("queue", "%s can never be built, because no building that can be had makes %s", k.ID, k.MadeIn())
		}
	}
	for i, t := range p.upgrades {
		u := &r.Upgrades[i]
		if !slices.ContainsFunc(trees, func(tree techTree) bool { return tree.researches(u) }) {
			t.Fail("at", "%s can never be researched, because its faction cannot have all of its buildings", u.ID)
		}
	}
}

// techTree is all that one faction can come to own, from the start of a match.
type techTree struct {
	faction FactionID
	has     [MaxKinds]bool
	makes   [AllQueues]bool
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
	for q := range k.Products {
		t.makes[q] = true
	}
	t.add(r, k.Gift)
	t.add(r, k.DeploysTo)
}

func (t *techTree) builds(k *Kind) bool {
	return k.Queue != NoQueue && t.makes[k.MadeIn()] && (k.Faction == AnyFaction || k.Faction == t.faction) && t.lacks(k) == NoKind
}

func (t *techTree) researches(u *Upgrade) bool {
	return (u.Faction == AnyFaction || u.Faction == t.faction) && t.has[u.At] &&
		!slices.ContainsFunc(u.Needs, func(need KindID) bool { return !t.has[need] })
}

func (t *techTree) lacks(k *Kind) KindID {
	for _, need := range k.Needs {
		if !t.has[need] {
			return need
		}
	}
	return NoKind
}
