package main

import (
	"errors"
	"fmt"
	"os"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// recording is a match whose record goes to a file, if it was given one.
type recording struct {
	*host.Host
	file *os.File
}

// startRecording starts a match. It leaves the file at path alone if the match
// cannot start, or if that is one of the command's own inputs.
func startRecording(header record.Header, path string, inputs ...string) (*recording, error) {
	world, err := sim.New(header.Setup)
	if err != nil {
		return nil, err
	}
	r, config := &recording{}, host.Config{NewBot: host.Bots(bot.Parse, bot.Profile.New)}
	if path != "" {
		if err := refuseOverwrite(path, inputs); err != nil {
			return nil, err
		}
		if r.file, err = os.Create(path); err != nil {
			return nil, err
		}
		config.Journal = r.file
	}
	if r.Host, err = host.Continue(header, record.NewState(world), config, 0); err != nil {
		return nil, errors.Join(err, r.closeFile())
	}
	return r, nil
}

func refuseOverwrite(path string, inputs []string) error {
	old, err := os.Stat(path)
	for _, input := range inputs {
		if info, inputErr := os.Stat(input); err == nil && inputErr == nil && os.SameFile(old, info) {
			return usagef("--out would overwrite %s", input)
		}
	}
	return nil
}

// script plays a turn of the given orders, if a record can hold it.
func (r *recording) script(orders []sim.Order) error {
	turn := wire.Turn{Tick: r.Tick() + 1}
	for _, o := range orders {
		turn.Orders = append(turn.Orders, wire.Stamped{Order: o})
	}
	if size := len(wire.Encode(&turn)); size > wire.MaxMessage {
		return fmt.Errorf("the orders of tick %d take %d bytes, and a record holds %d a tick", r.Tick(), size, wire.MaxMessage)
	}
	r.Step(orders...)
	return nil
}

// finish makes the record whole, and returns any failure to write it.
func (r *recording) finish() error { return errors.Join(r.Close(), r.closeFile()) }

func (r *recording) closeFile() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}
