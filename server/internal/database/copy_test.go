//go:build !js

package database_test

import (
	"errors"
	"fmt"
	"testing"

	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
)

func TestACopyKeepsEveryTypeAndMixesNoCommunities(t *testing.T) {
	const schema = `CREATE TABLE things (id TEXT PRIMARY KEY, whole BIGINT, part DOUBLE PRECISION, truth BOOLEAN, bytes BYTEA)`
	filled := func(db *database.DB, rows ...any) *database.DB {
		if err := db.Write(t.Context(), func(tx *database.Tx) error {
			if err := tx.Exec(schema); err != nil || len(rows) == 0 {
				return err
			}
			return tx.Exec(`INSERT INTO things VALUES `+database.Tuples(len(rows)/5, 5), rows...)
		}); err != nil {
			t.Fatal(err)
		}
		return db
	}
	from := filled(dbtest.SQLite(t)(), "007", int64(1)<<62+1, 1500.0, true, []byte("12\x00"), "指挥官", nil, 0.1, false, []byte{})
	to := filled(dbtest.Postgres(t)())
	for _, want := range []int{2, 0} {
		if added, err := database.Copy(t.Context(), from, to, "things"); err != nil || added != want {
			t.Fatalf("added %d rows, not %d: %v", added, want, err)
		}
	}
	if _, err := database.Copy(t.Context(), filled(dbtest.SQLite(t)(), "other", 0, 0, false, nil), to, "things"); !errors.Is(err, database.ErrOccupied) {
		t.Errorf("another's rows: %v", err)
	}
	var rows []string
	err := to.Read(t.Context(), func(tx *database.Tx) (err error) {
		rows, err = database.Column[string](tx, `SELECT things::text FROM things ORDER BY id`)
		return err
	})
	if want := `[(007,4611686018427387905,1500,t,"\\x313200") (指挥官,,0.1,f,"\\x")]`; fmt.Sprint(rows) != want {
		t.Errorf("got %v, %v", rows, err)
	}
}
