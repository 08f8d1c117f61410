//go:build !js

package community

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/names"
)

const (
	challengeTime     = 2 * time.Minute
	maxChallengeRunes = 100
	maxBlocks         = 1000    // of one player
	maxExported       = 100_000 // matches
)

// ErrRequest is matched by the error for a signed request that makes no sense.
var ErrRequest = errors.New("the request cannot be carried out")

// Challenge returns what a player's next request is to sign: the server's id, the time, and a random word.
// Nothing is stored until it is used, and every server of one database takes it.
func (c *Community) Challenge(ctx context.Context) (string, error) {
	id, err := read(ctx, c, serverID)
	if err == nil && id == "" {
		err = c.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
			if err = tx.Exec(`INSERT INTO server (one, id) VALUES (1, $1) ON CONFLICT DO NOTHING`, rand.Text()); err == nil {
				id, err = serverID(tx)
			}
			return err
		})
	}
	return fmt.Sprintf("%s.%d.%s", id, time.Now().Unix(), rand.Text()), err
}

func serverID(tx *database.Tx) (id string, err error) {
	_, err = database.Found(tx.Row(`SELECT id FROM server`).Scan(&id))
	return id, err
}

// spend returns ErrUnproven unless a challenge is this server's, recent and unused.
func spend(tx *database.Tx, challenge string) error {
	id, err := serverID(tx)
	if err != nil {
		return err
	}
	rest, ours := strings.CutPrefix(challenge, id+".")
	seconds, _, _ := strings.Cut(rest, ".")
	issued, err := strconv.ParseInt(seconds, 10, 64)
	if id == "" || !ours || err != nil || time.Since(time.Unix(issued, 0)).Abs() > challengeTime || names.Clean(challenge, maxChallengeRunes) != challenge {
		return ErrUnproven
	}
	unused, err := tx.Changed(`INSERT INTO spent_challenges (challenge, issued) VALUES ($1, $2) ON CONFLICT DO NOTHING`, challenge, issued)
	if err == nil && !unused {
		err = ErrUnproven
	}
	return err
}

// prove runs f for the signer of a request, in the transaction that spends its challenge.
func (c *Community) prove(ctx context.Context, hosts Hosts, r *ws.Request, f func(*database.Tx, Key, player) error) (Key, error) {
	if !r.Check() {
		return Key{}, ErrUnproven
	}
	key := hosts.Key([ed25519.PublicKeySize]byte(r.Key), r.Host)
	return key, c.config.DB.Write(ctx, func(tx *database.Tx) error {
		p, err := recognise(tx, key)
		if err != nil {
			return err
		}
		if err := spend(tx, r.Challenge); err != nil {
			return err
		}
		return f(tx, key, p)
	})
}

// Signed runs f, as DB.Write does, for the signer of a request whose action is the caller's to carry out. Its
// error may match ErrUnproven or ErrBanned.
func (c *Community) Signed(ctx context.Context, hosts Hosts, r *ws.Request, f func(*database.Tx, Key) error) error {
	_, err := c.prove(ctx, hosts, r, func(tx *database.Tx, key Key, p player) error {
		if p.banned {
			return ErrBanned
		}
		return f(tx, key)
	})
	return err
}

// Serve carries out a player's signed request. It can only ever act on the player of the key that has signed.
// Its error may match ErrUnproven, ErrBanned or ErrRequest.
func (c *Community) Serve(ctx context.Context, hosts Hosts, r *ws.Request) (ws.Self, error) {
	key, err := c.prove(ctx, hosts, r, func(tx *database.Tx, key Key, p player) error { return act(tx, key, p, r) })
	if err != nil {
		return ws.Self{}, err
	}
	var played []match
	self, err := read(ctx, c, func(tx *database.Tx) (ws.Self, error) {
		self, err := selfOf(tx, key.id())
		if err != nil || r.Action != ws.ActExport {
			self.Key, self.Host, self.Seen, self.BanReason = nil, "", 0, ""
			return self, err
		}
		if self.Cups, err = database.Column[string](tx, CupsOf("$1"), key.id()); err != nil {
			return self, err
		}
		played, err = loadMatches(tx, `SELECT match_id FROM seats WHERE player = $1 ORDER BY started DESC LIMIT $2`, key.id(), maxExported)
		return self, err
	})
	self.Matches = c.allPublic(ctx, played)
	return self, err
}

func act(tx *database.Tx, key Key, p player, r *ws.Request) (err error) {
	switch r.Action {
	case ws.ActShow, ws.ActExport:
		return nil
	case ws.ActRename:
		_, err = take(tx, key, r.Subject, true)
		return err
	case ws.ActDelete:
		return erase(tx, key.id())
	case ws.ActBlock, ws.ActUnblock:
	default:
		return fmt.Errorf("%w: there is no action %.40q", ErrRequest, r.Action)
	}
	other := ws.FormatPlayer(ws.ParsePlayer(r.Subject))
	switch {
	case other == "" || other == key.id():
		return fmt.Errorf("%w: %.40q is not another player's id", ErrRequest, r.Subject)
	case r.Action == ws.ActUnblock:
		return tx.Exec(`DELETE FROM blocks WHERE player = $1 AND blocked = $2`, key.id(), other)
	case !p.known:
		if _, err := take(tx, key, "", false); err != nil {
			return err
		}
	}
	if err := tx.Exec(`INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING`, key.id(), other); err != nil {
		return err
	}
	blocked, err := blockedBy(tx, key.id())
	if len(blocked) > maxBlocks {
		return fmt.Errorf("%w: a player can block at most %d others", ErrRequest, maxBlocks)
	}
	return err
}

func selfOf(tx *database.Tx, id string) (self ws.Self, err error) {
	self.ID = id
	row := tx.Row(`SELECT name, name_fixed, joined, seen, public_key, host FROM players WHERE id = $1`, id)
	if _, err := database.Found(row.Scan(&self.Name, &self.NameFixed, &self.Joined, &self.Seen, &self.Key, &self.Host)); err != nil {
		return self, err
	}
	if self.Banned, err = database.Found(tx.Row(`SELECT reason FROM bans WHERE player = $1`, id).Scan(&self.BanReason)); err != nil {
		return self, err
	}
	if self.Ratings, err = standings(tx, id); err != nil {
		return self, err
	}
	self.Blocked, err = database.Rows(tx, func(b *ws.Blocked) []any { return []any{&b.ID, &b.Name} },
		`SELECT blocked, COALESCE((SELECT name FROM players WHERE id = blocked), '') FROM blocks WHERE player = $1 ORDER BY blocked`, id)
	return self, err
}

func blockedBy(tx *database.Tx, id string) ([]string, error) {
	return database.Column[string](tx, `SELECT blocked FROM blocks WHERE player = $1`, id)
}

// Blocked returns those whom a player has blocked. Whoever pairs players keeps two apart if either has the other here.
func (c *Community) Blocked(ctx context.Context, player wire.PlayerID) ([]wire.PlayerID, error) {
	return c.playerIDs(ctx, func(tx *database.Tx) ([]string, error) { return blockedBy(tx, ws.FormatPlayer(player)) })
}

func (c *Community) playerIDs(ctx context.Context, query func(*database.Tx) ([]string, error)) (all []wire.PlayerID, err error) {
	ids, err := read(ctx, c, query)
	for _, id := range ids {
		all = append(all, ws.ParsePlayer(id))
	}
	return all, err
}
