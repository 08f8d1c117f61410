//go:build !js

package community

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
)

var benchMatches = flag.Int("matches", 1_000_000, "the matches in BenchmarkCommunity's database")

// scatter gives the nth match or player an id, all over the index as real ones are.
func scatter(n int) uint64 { return uint64(n) * 2654435761 % (1 << 32) }

// populate stores rated duels, of which player 1 has every fiftieth. hex is the database's way to format an id.
func populate(b *testing.B, db *database.DB, hex string, players, matches int) {
	const batch = 2000
	id := func(n string) string { return strings.ReplaceAll(hex, "ID", "("+n+") * 2654435761 % 4294967296") }
	fill := func(rows int, statements ...string) {
		for from := 0; from < rows; from += batch {
			numbers := fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT CAST(%d AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `,
				from+1, min(from+batch, rows))
			for _, statement := range statements {
				must(b, db.Write(b.Context(), func(tx *database.Tx) error { return tx.Exec(numbers + statement + ` FROM numbers`) }))
			}
		}
	}
	seat := func(number int, player string) string {
		return fmt.Sprintf(`INSERT INTO seats SELECT %s, %d, %s, 'A name', '', 'foundry', %[2]d + 1, %[2]d, 9, 9, '', 1500, 80, 7, TRUE, 30 * n`, id("n"), number, id(player))
	}
	fill(players,
		`INSERT INTO players (id, public_key, name, joined) SELECT `+id("n")+`, '', 'Player ' || n, 0`,
		`INSERT INTO ratings SELECT `+id("n")+`, '1v1', 1000 + n / 100.0, 80, 0.06, 10, 10, 0`)
	fill(matches,
		`INSERT INTO matches SELECT `+id("n")+`, 30 * n, 9000, 'decided', 1, TRUE, 'quick', '1v1', 'Crossing', '', n % 150`,
		seat(0, fmt.Sprintf("CASE WHEN n %% 50 = 0 THEN 1 ELSE 1 + n %% %d END", players)), seat(1, fmt.Sprintf("1 + n * 7919 %% %d", players)))
}

// BenchmarkCommunity asks for what the pages show, among a million matches of 100,000 players. The player
// asked for has the longest history and the lowest rank.
func BenchmarkCommunity(b *testing.B) {
	for _, kind := range []struct {
		name, hex string
		make      func(testing.TB) func() *database.DB
	}{{"sqlite", `printf('%016x', ID)`, dbtest.SQLite}, {"postgres", `lpad(to_hex(ID), 16, '0')`, dbtest.Postgres}} {
		b.Run(kind.name, func(b *testing.B) {
			n, ctx, who := newNode(b, kind.make(b)()), b.Context(), record.FormatID(scatter(1))
			populate(b, n.config.DB, kind.hex, *benchMatches/10, *benchMatches)
			if kind.name == "postgres" { // as it does by itself within a minute
				must(b, n.config.DB.Write(ctx, func(tx *database.Tx) error { return tx.Exec(`ANALYZE`) }))
			}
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
