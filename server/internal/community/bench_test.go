//go:build !js

package community

import (
	"database/sql"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
)

var benchMatches = flag.Int("matches", 1_000_000, "the matches in BenchmarkCommunity's database")

// scatter gives the nth match or player an id, all over the index as real ones are.
func scatter(n int) uint64 { return uint64(n) * 2654435761 % (1 << 32) }

// engine is a kind of database, and how to fill one faster than a server's short transactions can.
type engine struct {
	name, driver string
	hex          string // formats an ID
	before       string // prepares the connection that fills it
	after        string
	make         func(testing.TB) (db *database.DB, source string)
}

var engines = []engine{
	{"sqlite", "sqlite", `printf('%016x', ID)`, `PRAGMA cache_size = -1000000; PRAGMA synchronous = off`, `PRAGMA wal_checkpoint(truncate)`,
		func(t testing.TB) (*database.DB, string) {
			dir := t.TempDir()
			return database.OpenFolder(dir), filepath.Join(dir, database.FileName)
		}},
	// PostgreSQL analyses its tables by itself within a minute.
	{"postgres", "pgx", `lpad(to_hex(ID), 16, '0')`, `SET session_replication_role = replica`, `ANALYZE`,
		func(t testing.TB) (*database.DB, string) {
			url := dbtest.PostgresURL(t)
			db, err := database.OpenPostgres(url)
			assert.OK(t, err)
			return db, url
		}},
}

// populate returns a database of rated duels, of which player 1 has every fiftieth.
func (e engine) populate(b *testing.B, players, matches int) *database.DB {
	db, source := e.make(b)
	b.Cleanup(func() { assert.OK(b, db.Close()) })
	assert.OK(b, db.Read(b.Context(), func(*database.Tx) error { return nil })) // which makes the tables
	direct, err := sql.Open(e.driver, source)
	assert.OK(b, err)
	direct.SetMaxOpenConns(1)
	run := func(statement string) {
		_, err := direct.Exec(statement)
		assert.OK(b, err)
	}
	id := func(n string) string { return strings.ReplaceAll(e.hex, "ID", "("+n+") * 2654435761 % 4294967296") }
	fill := func(rows int, statements ...string) {
		for _, statement := range statements {
			run(fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) %s FROM numbers`, rows, statement))
		}
	}
	run(e.before)
	seat := func(number int, player string) string {
		return fmt.Sprintf(`INSERT INTO seats SELECT %s, %d, %s, 'A name', '', 'foundry', %[2]d + 1, %[2]d, 9, 9, '', 1500, 80, 7, TRUE, 30 * n`, id("n"), number, id(player))
	}
	fill(players,
		`INSERT INTO players (id, public_key, name, joined) SELECT `+id("n")+`, '', 'Player ' || n, 0`,
		`INSERT INTO ratings SELECT `+id("n")+`, '1v1', 1000 + n / 100.0, 80, 0.06, 10, 10, 0`)
	fill(matches,
		`INSERT INTO matches SELECT `+id("n")+`, 30 * n, 9000, 'decided', 1, TRUE, 'quick', '1v1', 'Crossing', '', n % 150`,
		seat(0, fmt.Sprintf("CASE WHEN n %% 50 = 0 THEN 1 ELSE 1 + n %% %d END", players)), seat(1, fmt.Sprintf("1 + n * 7919 %% %d", players)))
	run(e.after)
	assert.OK(b, direct.Close())
	return db
}

// BenchmarkCommunity asks for what the pages show, among a million matches of 100,000 players. The player
// asked for has the longest history and the lowest rank.
func BenchmarkCommunity(b *testing.B) {
	for _, e := range engines {
		b.Run(e.name, func(b *testing.B) {
			n, ctx, who := newNode(b, e.populate(b, *benchMatches/10, *benchMatches)), b.Context(), record.FormatID(scatter(1))
			ladder := func(page int) (int, error) {
				l, err := n.Ladder(ctx, wire.Queue1v1, page)
				return len(l.Players), err
			}
			history := func(who, before string) (int, error) {
				list, err := n.Matches(ctx, who, before)
				return len(list.Matches), err
			}
			middle, entered := record.FormatID(scatter(*benchMatches/2)), uint64(1<<40)
			for _, c := range []struct {
				name string
				ask  func() (rows int, err error)
			}{
				{"ladder", func() (int, error) { return ladder(1) }},
				{"ladder-last-page", func() (int, error) { return ladder(LadderPages) }},
				{"history", func() (int, error) { return history(who, "") }},
				{"history-middle", func() (int, error) { return history(who, middle) }},
				{"all-matches", func() (int, error) { return history("", middle) }},
				{"rank", func() (int, error) { p, err := n.Player(ctx, who); return len(p.Ratings), err }},
				{"admit", func() (int, error) { return len(n.Admit(ctx, ann.key(), "Ann").Names) - 1, nil }},
				{"enter", func() (int, error) {
					r := won(0, person(entered), person(entered+1))
					entered++
					r.ID = entered
					return 1, n.Enter(ctx, r)
				}},
			} {
				b.Run(c.name, func(b *testing.B) {
					for b.Loop() {
						if rows, err := c.ask(); rows == 0 || err != nil {
							b.Fatalf("%d rows, %v", rows, err)
						}
					}
				})
			}
		})
	}
}
