package host_test

import (
	"reflect"
	"testing"

	"ironstep/net/host"
	"ironstep/net/internal/matchtest"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// listener is a bot that keeps the beacons that it hears.
type listener struct {
	eager
	heard *[]fixed.Cell
}

func (l listener) Beacon(at fixed.Cell) { *l.heard = append(*l.heard, at) }

func TestABeaconReachesOnlyTheSendersAlliedBots(t *testing.T) {
	header := matchtest.Header(t, "", "hard", "hard") // the third is the first's ally
	heard := make([][]fixed.Cell, 3)
	h, err := host.New(header, host.Config{NewBot: func(_ string, seat sim.Seat, _ uint64) (host.Bot, error) {
		return listener{heard: &heard[seat]}, nil
	}}, 0)
	must(t, err)
	at := fixed.Cell{X: 3, Y: 4}
	h.Beacon(0, at)
	h.Beacon(0, fixed.Cell{X: 9999})
	h.Beacon(-1, at)
	h.Beacon(3, at)
	if want := [][]fixed.Cell{nil, nil, {at}}; !reflect.DeepEqual(heard, want) {
		t.Errorf("the seats heard %v, want %v", heard, want)
	}
}
