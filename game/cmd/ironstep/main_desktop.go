//go:build !js

package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/app"
	"ironstep/game/internal/app/launch"
)

func main() {
	if err := run(); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "ironstep:", err)
		os.Exit(1)
	}
}

func run() error {
	options, err := launch.FromArgs(os.Args[1:], version, os.Stdout)
	if err != nil {
		return err
	}
	game := app.New(options, app.OpenSystem(options.DataDir), version)
	if err := game.Open(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("Ironstep")
	ebiten.SetWindowSize(options.Width, options.Height)
	ebiten.SetWindowSizeLimits(320, 320, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return game.Run()
}
