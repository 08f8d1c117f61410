package mission

import (
	"fmt"
	"slices"
	"strconv"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// declareTags learns the names of the forces, the bridges, and the tags that any table gives.
func (c *compiler) declareTags(d *Document) {
	declare := func(e entry, key, name string) {
		_, isParty := c.namedParty(name)
		switch {
		case isParty || slices.Contains(c.ids[Seats], name):
			e.fail(key, "%q already means some seats", name)
		case slices.Contains(c.tags, name):
		case len(c.tags) == script.MaxTags:
			e.fail(key, "a mission has at most %d forces, tags and bridges", script.MaxTags)
		default:
			c.tags, c.Script.Tags = append(c.tags, name), append(c.Script.Tags, script.Tag{Bridge: script.None})
		}
	}
	if d.Map != nil && c.Rules.BridgeKind() != nil {
		for i := range d.Map.Bridges {
			c.tags, c.Script.Tags = append(c.tags, fmt.Sprint("bridge", i+1)), append(c.Script.Tags, script.Tag{Bridge: int32(i)})
		}
	}
	var visit func(e entry)
	visit = func(e entry) {
		for _, key := range e.schema.Keys {
			switch key.Type {
			case NewName:
				for _, name := range e.Value(key.Name).Words {
					declare(e, key.Name, name)
				}
			case Members, Actions, Options:
				for _, inner := range e.forms(key.Name) {
					visit(inner)
				}
			}
		}
	}
	for _, e := range c.entries[Forces] {
		declare(e, "", e.ID)
	}
	for _, e := range slices.Concat(c.entries[Forces], c.entries[Choices], c.entries[Triggers]) {
		visit(e)
	}
}

var partyNames = []string{"players", "allies", "enemies", "neutral", "everyone", "chooser"}

// namedParty returns the party that a word means in every mission.
func (c *compiler) namedParty(word string) (party script.Party, ok bool) {
	for i := range script.MaxSeats {
		switch n := strconv.Itoa(i + 1); word {
		case "seat" + n:
			return script.Seat(i), true
		case "team" + n:
			return script.Team(i + 1), true
		}
	}
	switch word {
	case "neutral":
		return script.Neutral, true
	case "everyone":
		return script.Everyone, true
	case "chooser":
		return script.Chooser, true
	}
	if c.AddOn() && word == "players" {
		return script.AllSeats, true
	}
	for i, s := range c.Seats {
		if word == "players" && s.Role == Human || word == "allies" && s.Role != Human && s.Team == playersTeam || word == "enemies" && s.Team != playersTeam {
			party |= script.Seat(i)
		}
	}
	return party, slices.Contains(partyNames, word)
}

func (c *compiler) players() script.Party {
	party, _ := c.namedParty("players")
	return party
}

// partyOf returns the party that a word under key names. others are more names to suggest if it names none.
func (e entry) partyOf(key, word string, others []string) script.Party {
	if i := slices.Index(e.c.ids[Seats], word); i >= 0 {
		return script.Seat(e.c.seatOf[i])
	}
	party, ok := e.c.namedParty(word)
	if !ok {
		e.find(key, word, slices.Concat(others, e.c.ids[Seats], partyNames))
	}
	return party
}

// party returns all that the words under key name, or absent.
func (e entry) party(key string, absent script.Party) (party script.Party) {
	if !e.Has(key) {
		return absent
	}
	for _, word := range e.Value(key).Words {
		party |= e.partyOf(key, word, nil)
	}
	return party
}

// Classes returns the words that stand for several kinds.
func Classes() []string {
	return []string{"unit", "infantry", "vehicle", "ship", "aircraft", "building", "armed", "producer"}
}

// InClass reports whether a kind is in one of the Classes.
func InClass(k *rules.Kind, class string) bool {
	switch class {
	case "unit":
		return k.Class != rules.Building
	case "infantry":
		return k.Class == rules.Infantry
	case "vehicle":
		return k.Class == rules.Vehicle && !k.IsShip()
	case "ship":
		return k.Class != rules.Building && k.IsShip()
	case "aircraft":
		return k.Class == rules.Aircraft
	case "building":
		return k.Class == rules.Building && !k.IsWall() && !k.House && !k.Bridge
	case "armed":
		return len(k.Weapons) > 0
	}
	return class == "producer" && k.IsProducer()
}

func (c *compiler) kindsThat(fit func(*rules.Kind) bool) (kinds script.Set) {
	for i := range c.Rules.Kinds {
		if fit(&c.Rules.Kinds[i]) {
			kinds.Add(int32(i))
		}
	}
	return kinds
}

// kindsOf returns the kinds that a word under key names. others are more names to suggest if it names none.
func (e entry) kindsOf(key, word string, others []string) script.Set {
	isKind := slices.Contains(e.c.kindIDs, word)
	if !isKind && !slices.Contains(Classes(), word) {
		e.find(key, word, slices.Concat(e.c.kindIDs, Classes(), others))
	}
	return e.c.kindsThat(func(k *rules.Kind) bool { return k.ID == word || !isKind && InClass(k, word) })
}

// kind returns the one kind that key names, or nil.
func (e entry) kind(key string) *rules.Kind {
	if found := e.findAll(key, e.c.kindIDs); len(found) > 0 {
		return &e.c.Rules.Kinds[found[0]]
	}
	return nil
}

func (c *compiler) upgradeIDs() (ids []string) {
	for i := range c.Rules.Upgrades {
		ids = append(ids, c.Rules.Upgrades[i].ID)
	}
	return ids
}

func (c *compiler) allLocks() script.Locks {
	return script.Locks{Kinds: c.kindsThat(func(*rules.Kind) bool { return true }), Upgrades: 1<<len(c.Rules.Upgrades) - 1}
}

// locks returns the kinds and upgrades under key.
func (e entry) locks(key string) (locks script.Locks) {
	upgrades := e.c.upgradeIDs()
	for _, word := range e.Value(key).Words {
		switch i := slices.Index(upgrades, word); {
		case word == "all":
			locks = e.c.allLocks()
		case word == "upgrade":
			locks.Upgrades = e.c.allLocks().Upgrades
		case i >= 0:
			locks.Upgrades |= rules.UpgradeID(i).Set()
		default:
			locks.Kinds.Merge(e.kindsOf(key, word, upgrades))
		}
	}
	return locks
}

// subject returns the entities that key names. Only a tag names a bridge.
func (e entry) subject(key string) script.Who {
	word := e.Word(key)
	who := script.Who{Tag: int32(slices.Index(e.c.tags, word)), Owners: script.Everyone, Cells: e.c.bounds()}
	if who.Tag == script.None && word != "" {
		who.Owners = e.partyOf(key, word, e.c.tags)
	}
	who.Kinds = e.c.kindsThat(func(k *rules.Kind) bool { return who.Tag != script.None || !k.Bridge })
	return who
}

// who is subject, narrowed by the form's filters.
func (e entry) who(key string) script.Who {
	who := e.subject(key)
	if e.Has("owner") && who.Owners != script.Everyone {
		e.fail("owner", "%s already names the owner", key)
	}
	who.Owners = e.party("owner", who.Owners)
	if e.Has("kind") {
		who.Kinds = script.Set{}
		for _, word := range e.Value("kind").Words {
			who.Kinds.Merge(e.kindsOf("kind", word, nil))
		}
	}
	if e.Has("in") {
		who.Cells = e.area("in")
	}
	return who
}

// tagged is who for a key that must name a tag.
func (e entry) tagged(key string) script.Who {
	if len(e.findAll(key, e.c.tags)) == 0 {
		return script.Who{Tag: script.None}
	}
	return e.who(key)
}

func (e entry) tagSet(key string) (tags script.Set) {
	for _, tag := range e.findAll(key, e.c.tags) {
		tags.Add(tag)
	}
	return tags
}

func (e entry) area(key string) fixed.Rect {
	if i := e.ref(key, Areas); i != script.None {
		return e.c.Areas[i].Cells
	}
	return fixed.Rect{}
}

// places returns those under key. A name is an area's, or else a tag.
func (e entry) places(key string) (places []script.Place) {
	for _, p := range e.Value(key).Places {
		area, tag := slices.Index(e.c.ids[Areas], p.Name), slices.Index(e.c.tags, p.Name)
		switch {
		case area >= 0:
			places = append(places, script.Place{Cells: e.c.Areas[area].Cells, Tag: script.None})
		case tag >= 0:
			places = append(places, script.Place{Tag: int32(tag)})
		case p.Name != "":
			e.find(key, p.Name, slices.Concat(e.c.ids[Areas], e.c.tags))
		case e.checkCell(key, p.Cell):
			places = append(places, cellPlace(p.Cell))
		}
	}
	return places
}

func cellPlace(c fixed.Cell) script.Place {
	return script.Place{Cells: fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}, Tag: script.None}
}

// checkCell reports whether a cell under key lies on the map.
func (e entry) checkCell(key string, c fixed.Cell) bool {
	size := e.c.bounds().Max
	if !e.c.bounds().Has(c) {
		e.fail(key, "[%d, %d] lies outside the map, which is %d by %d cells", c.X, c.Y, size.X, size.Y)
	}
	return e.c.bounds().Has(c)
}
