//go:build !js

package community

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/names"
)

const (
	// admitTime is the longest that anyone waits for the database on the way into a room.
	admitTime = 250 * time.Millisecond
	// lapseTime is how long a player with no rating and no cup is kept after their last visit, which is noted once in seenEvery.
	lapseTime, seenEvery = 180 * 24 * time.Hour, 24 * time.Hour
	// maxUses is how many names may wait to be stored. One that is dropped is offered again at its next use.
	maxUses = 10_000
)

// Admission is what a room needs to know of a visitor.
type Admission struct {
	Guest   bool // they have no key, or not one to be believed
	Banned  bool
	Names   []string // that they may go by, the best first; at least one
	blocked []string
}

// Blocks reports whether the visitor has blocked a player.
func (a *Admission) Blocks(player wire.PlayerID) bool {
	return len(a.blocked) > 0 && slices.Contains(a.blocked, ws.FormatPlayer(player))
}

// Admit looks up a visitor who has typed a name, and writes nothing. If the database does not answer at once,
// they come in as they are.
func (c *Community) Admit(ctx context.Context, key Key, typed string) Admission {
	ctx, cancel := context.WithTimeout(ctx, admitTime)
	defer cancel()
	a, err := read(ctx, c, func(tx *database.Tx) (a Admission, err error) {
		id := key.id()
		p, err := recognise(tx, key)
		if a.Guest, a.Banned = errors.Is(err, ErrUnproven), p.banned; a.Guest {
			id = ""
		} else if err != nil {
			return a, err
		}
		if a.Names, err = choices(tx, id, p, typed); err == nil && p.known {
			a.blocked, err = blockedBy(tx, id)
		}
		return a, err
	})
	if err != nil {
		return Admission{Guest: key == Key{}, Names: []string{names.Wanted(typed)}}
	}
	return a
}

// common reports whether a name is one that the game gives to those who have typed none. Nobody can own it.
func common(name string) bool {
	return slices.ContainsFunc([]string{names.Wanted(""), "Commander", "指挥官"}, func(given string) bool { return names.Alike(name, given) })
}

// farNumbered returns a name with a number that few others can have, and then with one that none has.
func farNumbered(name string) []string {
	const short, long = 1_000, 100_000_000
	return []string{names.Numbered(name, short+rand.IntN(9*short)), names.Numbered(name, long+rand.IntN(9*long))}
}

// choices returns the typed name and then its numbered forms, less those that another than id owns.
func choices(tx *database.Tx, id string, p player, typed string) ([]string, error) {
	const lastNear = 9
	wanted := names.Wanted(typed)
	if p.nameFixed {
		wanted = p.name
	}
	all := []string{wanted}
	if names.Numbers(p.name, wanted) {
		all = append(all, p.name)
	}
	for n := 2; n <= lastNear; n++ {
		all = append(all, names.Numbered(wanted, n))
	}
	free, err := unowned(tx, id, append(all, farNumbered(wanted)...))
	if err == nil && len(free) == 0 {
		err = fmt.Errorf("no form of the name %q is free", wanted)
	}
	return free, err
}

// unowned returns those of some names that look like none that another than id owns.
func unowned(tx *database.Tx, id string, all []string) (free []string, err error) {
	args, marks, looks := []any{id}, []string{}, make([]names.Looks, len(all))
	for i, name := range all {
		looks[i] = names.LooksOf(name)
		for _, look := range looks[i] {
			args = append(args, look)
			marks = append(marks, fmt.Sprint("$", len(args)))
		}
	}
	owned, err := database.Column[string](tx, `SELECT look FROM name_looks WHERE player <> $1 AND look IN (`+strings.Join(marks, ", ")+`)`, args...)
	for i, name := range all {
		if !slices.Contains(owned, looks[i][0]) && !slices.Contains(owned, looks[i][1]) {
			free = append(free, name)
		}
	}
	return free, err
}

// Use notes that a key goes by a name that Admit has offered. It never waits: the key comes to own the name soon.
func (c *Community) Use(key Key, name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.uses) < maxUses {
		c.uses[key] = name
	}
	select {
	case c.used <- struct{}{}:
	default:
	}
}

func (c *Community) storeUses(ctx context.Context) {
	for {
		select {
		case <-c.used:
		case <-ctx.Done():
			return
		}
		c.mu.Lock()
		uses := c.uses
		c.uses = map[Key]string{}
		c.mu.Unlock()
		for key, name := range uses {
			for !c.storeUse(ctx, key, name) && sleep(ctx, retryTime) {
				continue
			}
		}
	}
}

// storeUse reports false if it is to be tried again.
func (c *Community) storeUse(ctx context.Context, key Key, name string) bool {
	err := c.config.DB.Write(ctx, func(tx *database.Tx) error {
		_, err := take(tx, key, name, false)
		return err
	})
	if errors.Is(err, ErrBanned) || errors.Is(err, ErrUnproven) {
		return true
	}
	c.note(ctx, err)
	return err == nil
}

// Claim gives a key the name that it asks for, or that name with a number, and returns the player. Unlike Use
// it leaves nobody with a common name, so call it before a rated match. It can fail with ErrBanned or ErrUnproven.
func (c *Community) Claim(ctx context.Context, key Key, typed string) (p ws.Player, err error) {
	err = c.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
		p.Name, err = take(tx, key, typed, true)
		return err
	})
	if err != nil {
		return ws.Player{}, err
	}
	return c.Player(ctx, key.id())
}

// take stores a key's player under the best name that it may have for a typed one. One who has typed none keeps
// the name that they own; if they own none, they get a numbered one if it has to be distinct.
func take(tx *database.Tx, key Key, typed string, distinct bool) (name string, err error) {
	p, err := recognise(tx, key)
	if err != nil {
		return "", err
	} else if p.banned {
		return "", ErrBanned
	}
	switch wanted := names.Wanted(typed); {
	case !common(wanted):
	case p.known && !common(p.name):
		typed = p.name
	case distinct:
		typed = farNumbered(wanted)[0]
	}
	free, err := choices(tx, key.id(), p, typed)
	if err != nil {
		return "", err
	}
	name, now := free[0], time.Now()
	if name == p.name && now.Sub(time.Unix(p.seen, 0)) < seenEvery {
		return name, nil
	}
	err = tx.Exec(`INSERT INTO players (id, public_key, host, name, joined, seen) VALUES ($1, $2, $3, $4, $5, $5)
		ON CONFLICT (id) DO UPDATE SET seen = $5`, key.id(), key.Public[:], key.host, name, now.Unix())
	if err != nil {
		return "", err
	}
	return name, setName(tx, key.id(), name)
}

// setName gives a player a name that nobody else owns, and frees their last.
func setName(tx *database.Tx, id, name string) error {
	if err := tx.Exec(`UPDATE players SET name = $2 WHERE id = $1`, id, name); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM name_looks WHERE player = $1`, id); err != nil || common(name) {
		return err
	}
	looks := names.LooksOf(name)
	// Another server that has just taken a look makes this collide, and so run again.
	return tx.Exec(`INSERT INTO name_looks (look, player) VALUES ($2, $1), ($3, $1) ON CONFLICT DO NOTHING`, id, looks[0], looks[1])
}

// whois returns the id of the player who has an id or a name.
func whois(tx *database.Tx, typed string) (string, error) {
	if id := ws.ParsePlayer(strings.TrimSpace(typed)); id != 0 {
		return ws.FormatPlayer(id), nil
	}
	var id string
	looks := names.LooksOf(names.Wanted(typed))
	found, err := database.Found(tx.Row(`SELECT player FROM name_looks WHERE look IN ($1, $2) LIMIT 1`, looks[0], looks[1]).Scan(&id))
	if err == nil && !found {
		err = noPlayer(typed)
	}
	return id, err
}

func noPlayer(typed string) error { return fmt.Errorf("the player %.40q is %w", typed, ErrNotFound) }
