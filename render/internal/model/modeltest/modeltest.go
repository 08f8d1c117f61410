// Package modeltest loads the game's models for tests. It imports only model.
package modeltest

import (
	"testing"

	"ironstep/render/internal/model"
)

// Library returns the game's library.
func Library(t testing.TB) *model.Library {
	t.Helper()
	library, err := model.Load()
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// All returns every model in the library.
func All(t testing.TB) []*model.Model {
	t.Helper()
	models, err := Library(t).All()
	if err != nil {
		t.Fatal(err)
	}
	return models
}
