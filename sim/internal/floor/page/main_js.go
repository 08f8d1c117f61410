// Page times the bare loop in a browser, for the benchmark of frames. Its argument is the number of units, and it
// leaves the mean milliseconds of each ten ticks in the global floorMillis. A browser's clock is too coarse for one.
package main

import (
	"os"
	"strconv"
	"syscall/js"
	"time"

	"ironstep/sim/internal/floor"
)

func main() {
	const together = 10
	units, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	crowd, millis := floor.New(units), js.Global().Get("Array").New()
	for range floor.Ticks / together {
		start := time.Now()
		for range together {
			crowd.Step()
		}
		millis.Call("push", time.Since(start).Seconds()*1000/together)
	}
	js.Global().Set("floorMillis", millis)
}
