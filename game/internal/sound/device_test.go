package sound

import (
	"math/bits"
	"testing"
	"time"

	"ironstep/game/internal/sound/synth"
)

func TestTheDriversBufferSuitsAPageOnPlainHTTP(t *testing.T) {
	frames := uint(bufferTime * synth.Rate / time.Second)
	if bits.OnesCount(frames) != 1 || frames < 256 || frames > 16384 {
		t.Errorf("a ScriptProcessorNode does not take %d frames", frames)
	}
}
