package lobby

import (
	"ironstep/net/wire"
	"ironstep/server/internal/names"
)

// rename gives m the first of some names that no other member's looks like, or else the last with a number.
func (l *Lobby) rename(m *Member, choices ...string) {
	taken := map[string]bool{}
	for _, other := range l.members {
		if other != m {
			taken[other.looks[0]], taken[other.looks[1]] = true, true
		}
	}
	try := func(name string) (free bool) {
		m.Name, m.looks = name, names.LooksOf(name)
		return !taken[m.looks[0]] && !taken[m.looks[1]]
	}
	var wanted string
	for _, typed := range choices {
		if wanted = names.Wanted(typed); try(wanted) {
			return
		}
	}
	// A member's id is a number that few others have, so a crowd of namesakes costs no long search.
	n := 2
	for !try(names.Numbered(wanted, n)) {
		n = max(n+1, int(m.ID))
	}
}

// Rename is a SetName whose name has been held against those that others own.
type Rename struct {
	*wire.SetName
	Choices []string // the names that its sender may have, the best first
}
