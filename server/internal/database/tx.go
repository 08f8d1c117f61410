//go:build !js

package database

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
)

// Tx is a transaction. Its queries number their arguments: $1, $2.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx
}

func transact(ctx context.Context, pool *sql.DB, options sql.TxOptions, f func(*Tx) error) error {
	tx, err := pool.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after a commit
	if err := f(&Tx{ctx, tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// Exec runs a statement.
func (t *Tx) Exec(query string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, query, args...)
	return err
}

// Changed runs a statement, and reports whether it inserted, updated or deleted any row.
func (t *Tx) Changed(query string, args ...any) (bool, error) {
	result, err := t.tx.ExecContext(t.ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// Row runs a query for one row. Its Scan returns sql.ErrNoRows if there is none.
func (t *Tx) Row(query string, args ...any) *sql.Row {
	return t.tx.QueryRowContext(t.ctx, query, args...)
}

// Found takes the error of a Row's Scan, and tells a missing row from a failure.
func Found(err error) (bool, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// Rows returns all of a query's rows, and never nil without an error. fields gives the pointers into a row
// that its columns go to.
func Rows[Row any](t *Tx, fields func(*Row) []any, query string, args ...any) ([]Row, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err tells of any failure
	all := []Row{}
	for rows.Next() {
		var row Row
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Column returns the rows of a query for one column.
func Column[Value any](t *Tx, query string, args ...any) ([]Value, error) {
	return Rows(t, func(v *Value) []any { return []any{v} }, query, args...)
}

// Tuples returns the arguments of some rows of a query: for 2 and 2, "($1, $2), ($3, $4)".
func Tuples(rows, columns int) string {
	var text strings.Builder
	for i := range rows * columns {
		switch {
		case i == 0:
			text.WriteString("($")
		case i%columns == 0:
			text.WriteString("), ($")
		default:
			text.WriteString(", $")
		}
		text.WriteString(strconv.Itoa(i + 1))
	}
	return text.String() + ")"
}
