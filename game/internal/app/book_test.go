//go:build !js

package app

import (
	"testing"
	"testing/synctest"
)

func TestTheSkirmishPageOpensTheUnitBook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.Click("title.skirmish", "skirmish.book", "book.faction.foundry", "book.kind.crawler")
		c.await("book.loses_to.rifleman")
		c.Click("book.close", "skirmish.start")
		c.await("do.menu")
	})
}
