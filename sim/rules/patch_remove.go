package rules

import (
	"slices"

	"ironstep/sim/internal/tomlfile"
)

// remove takes out the entries that the patch removes, and what the standard rules have only for their sake.
// It leaves alone whatever the patch sets itself, so that a mistake there is reported.
func (p *patcher) remove() {
	kinds, upgrades := p.whole.Find("kind").All(), p.whole.Find("upgrade").All()
	for _, kind := range kinds {
		p.goesWith("kind", kind, "faction", "faction")
	}
	for _, kind := range kinds {
		p.forget(kind, "needs")
		for _, link := range [...][2]string{{"gift", "kind"}, {"deploys_to", "kind"}, {"ability", "ability"}} {
			if _, gone := p.removalOf(kind, link[0], link[1]); gone {
				kind.Drop(link[0])
			}
		}
	}
	for _, upgrade := range upgrades {
		p.goesWith("upgrade", upgrade, "faction", "faction")
		p.goesWith("upgrade", upgrade, "at", "kind")
		p.goesWith("upgrade", upgrade, "kinds", "kind")
		p.forget(upgrade, "kinds")
		p.forget(upgrade, "needs")
	}
	p.forget(p.whole.Find("start"), "units")
	p.forget(p.whole.Find("start"), "squad")
	for _, e := range p.edits {
		if e.removed {
			p.whole.Find(e.group).Drop(e.id)
		}
	}
	p.dropLoneChoices()
}

func (p *patcher) removal(group, id string) (edit, bool) {
	i := slices.IndexFunc(p.edits, func(e edit) bool { return e.removed && e.group == group && e.id == id })
	if i < 0 {
		return edit{}, false
	}
	return p.edits[i], true
}

// removalOf reports whether an inherited key names entries of a group that are all removed, and gives the last.
func (p *patcher) removalOf(table *tomlfile.Node, key, group string) (cause edit, gone bool) {
	if k := table.Find(key); k != nil && k.Line == 0 {
		for _, id := range k.Words() {
			if cause, gone = p.removal(group, id); !gone {
				break
			}
		}
	}
	return cause, gone
}

// goesWith removes an entry if all that one of its keys names is removed.
func (p *patcher) goesWith(ownGroup string, entry *tomlfile.Node, key, group string) {
	if cause, gone := p.removalOf(entry, key, group); gone {
		p.edits = append(p.edits, edit{ownGroup, entry.Key, cause.line, true})
	}
}

// forget takes the removed kinds out of an inherited list.
func (p *patcher) forget(table *tomlfile.Node, key string) {
	if k := table.Find(key); k != nil && k.Line == 0 {
		k.DropItems(func(id string) bool {
			_, gone := p.removal("kind", id)
			return gone
		})
	}
}

// dropLoneChoices frees an upgrade whose alternatives have gone.
func (p *patcher) dropLoneChoices() {
	upgrades := p.whole.Find("upgrade").All()
	for _, u := range upgrades {
		choice := u.Find("choice")
		shares := func(other *tomlfile.Node) bool {
			return other != u && slices.Equal(other.Find("choice").Words(), choice.Words())
		}
		if choice != nil && choice.Line == 0 && !slices.ContainsFunc(upgrades, shares) {
			u.Drop("choice")
		}
	}
}
