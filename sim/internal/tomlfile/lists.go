package tomlfile

import (
	"fmt"
	"strconv"
)

// The readers in this file take one value or a list of them alike.

// Keys returns the table's keys in alphabetical order.
func (t *Table) Keys() []string { return t.keys() }

// oneOrMany returns the items under key, at most limit of them.
func (t *Table) oneOrMany(key string, limit int) []any {
	if !t.Has(key) {
		return nil
	}
	list, ok := t.values[key].([]any)
	switch {
	case !ok:
		return []any{t.values[key]}
	case len(list) > limit && limit == 1:
		t.Fail(key, "takes one value, and not a list")
	case len(list) > limit:
		t.Fail(key, "has %d entries, and the limit is %d", len(list), limit)
	default:
		return list
	}
	return nil
}

// Words returns optional strings, and whole numbers in decimal. what says in a mistake's report what they must be.
func (t *Table) Words(key string, limit int, what string) (words []string) {
	for _, item := range t.oneOrMany(key, limit) {
		switch item := item.(type) {
		case string:
			words = append(words, item)
		case int64:
			words = append(words, strconv.FormatInt(item, 10))
		default:
			t.Fail(key, "must be %s", what)
			return nil
		}
	}
	return words
}

// Spot is a name, or with none a pair of numbers.
type Spot struct {
	Name string
	X, Y int32
}

// Spots returns optional names and pairs [x, y], whose numbers lie from 0 to highest.
func (t *Table) Spots(key string, limit int, highest int32) (spots []Spot) {
	if spot, ok := spotOf(t.values[key], highest); t.Has(key) && ok {
		return []Spot{spot}
	}
	for _, item := range t.oneOrMany(key, max(limit, 2)) {
		spot, ok := spotOf(item, highest)
		if spots = append(spots, spot); !ok || len(spots) > limit {
			t.Fail(key, "must be a name in quotes or a cell [column, row], from 0 to %d%s", highest, orList(limit))
			return nil
		}
	}
	return spots
}

func orList(limit int) string {
	if limit == 1 {
		return ""
	}
	return fmt.Sprintf(", or a list of up to %d of those", limit)
}

func spotOf(item any, highest int32) (Spot, bool) {
	if name, ok := item.(string); ok {
		return Spot{Name: name}, name != ""
	}
	pair, _ := item.([]any)
	if len(pair) != 2 {
		return Spot{}, false
	}
	x, okX := pair[0].(int64)
	y, okY := pair[1].(int64)
	return Spot{X: int32(x), Y: int32(y)}, okX && okY && min(x, y) >= 0 && max(x, y) <= int64(highest)
}

// Tables is List for a key that may also hold a single table.
func (t *Table) Tables(key string, limit int) []*Table {
	if _, single := t.values[key].(map[string]any); single {
		return []*Table{t.Sub(key)}
	}
	return t.List(key, limit)
}
