//go:build !js

package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrOccupied is the error of a Copy that would mix two communities.
var ErrOccupied = errors.New("the database already has other players or matches")

// Copy adds the rows of an SQLite database that another lacks, all or none, and returns their number. It takes as
// long as it needs. If there are any, and the other has rows in one of the exclusive tables, it fails with ErrOccupied.
func Copy(ctx context.Context, from, to *DB, exclusive ...string) (added int, err error) {
	source, err := from.connected(ctx)
	if err != nil {
		return 0, err
	}
	target, err := to.connected(ctx)
	if err != nil {
		return 0, err
	}
	err = transact(ctx, source.read, sql.TxOptions{ReadOnly: true}, func(in *Tx) error {
		// A table is made after those that it refers to.
		tables, err := Column[string](in, `SELECT name FROM sqlite_schema
			WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'goose%' ORDER BY rowid`)
		if err != nil {
			return err
		}
		return transact(ctx, target.write, sql.TxOptions{}, func(out *Tx) error {
			var occupied, mixed bool
			for _, table := range tables {
				var filled bool
				if err := out.Row(`SELECT EXISTS (SELECT 1 FROM ` + table + `)`).Scan(&filled); err != nil {
					return err
				}
				n, err := copyTable(in, out, table)
				if added += n; err != nil {
					return fmt.Errorf("the table %s: %w", table, err)
				}
				if slices.Contains(exclusive, table) {
					occupied, mixed = occupied || filled, mixed || n > 0
				}
			}
			if occupied && mixed {
				return ErrOccupied
			}
			return nil
		})
	})
	return added, err
}

func copyTable(in, out *Tx, table string) (added int, err error) {
	rows, err := in.tx.QueryContext(in.ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer func() { _ = rows.Close() }() // Err tells of any failure
	columns, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	names, values, pointers := make([]string, len(columns)), make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], pointers[i] = `"`+column.Name()+`"`, &values[i]
	}
	insert := `INSERT INTO ` + table + ` (` + strings.Join(names, ", ") + `) VALUES ` + Tuples(1, len(columns)) + ` ON CONFLICT DO NOTHING`
	for rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			return added, err
		}
		for i, column := range columns {
			values[i] = portable(values[i], column.DatabaseTypeName())
		}
		if fresh, err := out.Changed(insert, values...); err != nil {
			return added, err
		} else if fresh {
			added++
		}
	}
	return added, rows.Err()
}

// portable undoes SQLite's ways with a column's value: a truth is a number, and no bytes are a nil slice.
func portable(value any, columnType string) any {
	switch v := value.(type) {
	case int64:
		if columnType == "BOOLEAN" {
			return v != 0
		}
	case []byte:
		return append([]byte{}, v...)
	}
	return value
}
