//go:build !js

package quick

import (
	"testing"

	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
)

// BenchmarkPass is one server's turn at a queue of 1,000 on PostgreSQL, of whom it has 50. No room is free, so
// the queue keeps its length. The turns of all servers follow one another.
func BenchmarkPass(b *testing.B) {
	const waiting, own = 1000, 50
	db := dbtest.Postgres(b)()
	run := func(requests []request) {
		if err := db.Write(b.Context(), func(tx *database.Tx) error {
			_, err := runPass(tx, requests, nil, 0)
			return err
		}); err != nil {
			b.Fatal(err)
		}
	}
	var requests []request
	for n := range waiting {
		if requests = append(requests, newRequest(n)); len(requests)%own == 0 {
			run(requests[len(requests)-own:])
		}
	}
	for b.Loop() {
		run(requests[:own])
	}
}
