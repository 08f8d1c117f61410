package main

import (
	"errors"

	"ironstep/game/internal/app"
	"ironstep/game/internal/app/launch"
	"ironstep/game/internal/kit/platform"
)

func main() {
	options, err := launch.FromURL(platform.Address())
	options.Probe = true
	game := app.New(options, app.OpenSystem(options.DataDir), version)
	if err := errors.Join(err, game.Open()); err != nil {
		game.CannotStart(err)
	}
	if err := game.Run(); err != nil {
		panic(err)
	}
}
