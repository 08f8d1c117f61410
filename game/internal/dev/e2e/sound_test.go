//go:build !js

package e2e_test

import (
	"testing"

	"ironstep/game/internal/dev/e2e"
)

// eavesdrop records the peak of the samples that the page sends to its audio worklet.
const eavesdrop = `(() => {
	const post = MessagePort.prototype.postMessage;
	window.peak = window.silences = 0;
	MessagePort.prototype.postMessage = function (samples, options) {
		if (samples instanceof Float32Array) {
			window.peak = samples.reduce((peak, x) => Math.max(peak, Math.abs(x)), window.peak);
			window.silences = samples.some((x) => x !== 0) ? 0 : window.silences + 1;
		}
		post.call(this, samples, options);
	};
	return true;
})()`

func TestTheBrowserPlaysSoundAfterAKeyUnlessItIsHidden(t *testing.T) {
	b := e2e.OpenBrowser(t, "player", e2e.StartServer(t).URL+"/?play=skirmish&seed=1", e2e.Window{Width: 480, Height: 320})
	b.AwaitStatus("the match", func(s e2e.Status) bool { return s.Tick > 0 })
	e2e.Eval[bool](b, eavesdrop)
	b.Key("h")
	e2e.Await(t, "sound", func() bool { return e2e.Eval[float64](b, "window.peak") > 0.02 })
	b.SetHidden(true)
	e2e.Await(t, "two seconds of silence", func() bool { return e2e.Eval[int](b, "window.silences") > 32 })
	b.SetHidden(false)
	e2e.Await(t, "the music again", func() bool { return e2e.Eval[int](b, "window.silences") == 0 })
}
