package rules

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

const (
	maxNeeds       = 8
	maxKindWeapons = 4
	maxPower       = 10_000
	maxDig         = 10_000
	minSpeed       = fixed.Half / TicksPerSecond
)

var (
	classNames = [...]string{"infantry", "vehicle", "aircraft", "building"}
)

// String returns the class's name in rules files.
func (c Class) String() string { return classNames[c] }

func (p *parser) readKind(t *tomlfile.Table, index KindID) Kind {
	classes, armours := classNames, armourNames
	k := Kind{
		Index: index, ID: t.Key, Name: t.Name("name", t.Key), Texts: readTexts(t), Model: t.Name("model", t.Key),
		Class:   Class(t.Choice("class", classes[:])),
		Faction: AnyFaction, Queue: NoQueue, Gift: NoKind, DeploysTo: NoKind,
		HP:     t.Int("hp", 1, maxHP),
		Armour: Armour(t.Choice("armour", armours[:])),
		Sight:  t.Int("sight", 1, MaxSight),
	}
	if t.Has("model") {
		checkID(t, "model", k.Model)
	}
	if k.Class < 0 {
		t.Abandon()
		return k
	}
	if k.Armour >= 0 && (k.Armour == AirArmour) != (k.Class == Aircraft) {
		t.Fail("armour", `aircraft, and only aircraft, have "air" armour`)
	}
	p.readProduction(t, &k)
	p.readArms(t, &k)
	k.Spotter, k.Sonar = t.Bool("spotter"), optionalLength(t, "sonar", 100*MaxSight)
	if k.Class == Building {
		p.readBuilding(t, &k)
		t.Forbid("only a unit has this", "locomotor", "radius", "speed", "turn", "harvest", "deploys_to", "captures",
			"crushes", "crushable", "cloak", "ammo", "rearm_ticks", "ability")
	} else {
		p.readUnit(t, &k)
		t.Forbid("only a building has this", "afloat", "mends_ships", "bridge", "size", "power", "needs_power", "makes", "gift", "unload",
			"income", "radar", "rearms", "capturable", "wall_span", "superweapon", "house", "mends_vehicles")
	}
	readCargo(t, &k)
	return k
}

func (p *parser) readProduction(t *tomlfile.Table, k *Kind) {
	queues := queueNames
	k.Faction = p.readFaction(t)
	if t.Has("queue") {
		k.setQueue(Queue(t.Choice("queue", queues[:])))
	}
	if k.Queue != NoQueue && (k.Queue <= DefenceQueue) != (k.Class == Building) {
		t.Fail("queue", "buildings, and only buildings, come from the structures and defences queues")
	}
	k.Cost = Credits(t.Int("cost", 1, maxCost))
	byCost := min(max(int32(k.Cost)*int32(p.rules.Economy.TicksPer1000)/1000, 1), maxBuildTicks)
	k.BuildTicks = Tick(t.IntOr("build_ticks", byCost, 1, maxBuildTicks))
	k.Needs = p.kindList(t, "needs", maxNeeds)
	k.Limit = t.IntOr("limit", 0, 0, 1000)
	k.Tier = t.IntOr("tier", 1, 1, MaxTier)
}

func (p *parser) readFaction(t *tomlfile.Table) FactionID {
	if !t.Has("faction") {
		return AnyFaction
	}
	return FactionID(t.Choice("faction", p.factionIDs))
}

const maxBuildTicks = 600 * TicksPerSecond

func (p *parser) readArms(t *tomlfile.Table, k *Kind) {
	ids := t.Strings("weapons", maxKindWeapons)
	for _, id := range ids {
		if i := t.Find("weapons", id, p.weaponIDs); i >= 0 {
			k.Weapons = append(k.Weapons, &p.rules.Weapons[i])
		}
	}
	if t.Has("turret_turn") {
		k.TurretTurn = turnRate(t, "turret_turn")
	}
	k.AutoTarget = optionalLength(t, "auto_target", 100*MaxSight)
}

func (p *parser) readBuilding(t *tomlfile.Table, k *Kind) {
	if k.Bridge = t.Bool("bridge"); k.Bridge {
		k.Size = fixed.Cell{X: 1, Y: 1}
		t.Forbid("a bridge has the size that the map gives it", "size")
	} else {
		k.Size.X, k.Size.Y = t.Pair("size", 1, MaxFootprint)
	}
	if t.Bool("afloat") {
		k.Locomotor = Sea
	}
	k.MendsShips = optionalLength(t, "mends_ships", maxArea)
	k.House, k.MendsVehicles = t.Bool("house"), t.IntOr("mends_vehicles", 0, 0, maxHP)
	k.Power = t.IntOr("power", 0, -maxPower, maxPower)
	k.NeedsPower = t.Bool("needs_power")
	queues := queueNames
	for _, name := range t.Strings("makes", AllQueues) {
		if q := t.Find("makes", name, queues[:]); q >= 0 {
			*k.makes(Queue(q)) = true
		}
	}
	if t.Has("gift") {
		k.Gift = KindID(t.Choice("gift", p.kindIDs))
	}
	k.Unload = Credits(t.IntOr("unload", 0, 0, maxCost))
	k.Income = Credits(t.IntOr("income", 0, 0, 1000))
	k.Radar, k.Rearms, k.Capturable = t.Bool("radar"), t.Bool("rearms"), t.Bool("capturable")
	k.WallSpan = t.IntOr("wall_span", 0, 0, 16)
	if t.Has("superweapon") {
		k.Super = p.readSuperweapon(t.Sub("superweapon"))
	}
}

func (p *parser) readUnit(t *tomlfile.Table, k *Kind) {
	k.Radius = length(t, "radius", 10, hundredths(MaxRadius))
	k.Speed = speed(t, 50, hundredths(MaxSpeed*TicksPerSecond))
	k.Turn = turnRate(t, "turn")
	p.readKindAbility(t, k)
	if t.Has("cloak") {
		cloak := t.Sub("cloak")
		k.Cloak = Cloak{RevealTicks: ticks(cloak, "reveal_ticks", 1), Detect: fixed.Ratio(cloak.Int("detect", 0, maxArea), 100)}
	}
	if k.Class == Aircraft {
		k.Locomotor = Air
		t.Forbid("only a ground unit has this", "locomotor", "harvest", "deploys_to", "captures", "crushes", "crushable")
		if k.Ammo = t.IntOr("ammo", 0, 0, 100); t.Has("rearm_ticks") || k.Ammo > 0 {
			k.RearmTicks = ticks(t, "rearm_ticks", 1)
		}
		return
	}
	t.Forbid("only an aircraft has this", "ammo", "rearm_ticks")
	if locomotors := locomotorNames; t.Has("locomotor") {
		k.Locomotor = Locomotor(max(t.Choice("locomotor", locomotors[:Air]), 0))
	}
	if t.Has("harvest") {
		harvest := t.Sub("harvest")
		k.Capacity, k.Dig = Credits(harvest.Int("capacity", 2, maxCost)), harvest.Int("dig", 1, maxDig)
	}
	if t.Has("deploys_to") {
		k.DeploysTo = KindID(t.Choice("deploys_to", p.kindIDs))
	}
	k.Captures, k.Crushes, k.Crushable = t.Bool("captures"), t.Bool("crushes"), t.Bool("crushable")
}
