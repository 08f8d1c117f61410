package sound

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/ebitengine/oto/v3"

	"ironstep/game/internal/sound/synth"
)

// bufferTime trades delay against gaps: a browser refills the buffer between frames, when it is half empty.
const bufferTime = 64 * time.Millisecond

const bytesPerFrame = 8

// device holds the driver's player, which stops if it is collected.
type device struct{ player *oto.Player }

// Open starts playing through the system's audio device, once it is ready: in a browser, after the first click
// or key. It returns at once, and a process can call it only once. With no device the game is simply silent.
//
// It uses Ebitengine's driver directly, because Ebitengine's audio package ends the game when the driver fails.
func (p *Player) Open() {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: synth.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: bufferTime, ApplicationName: "Ironstep",
	})
	if err != nil {
		return
	}
	go func() {
		<-ready
		if context.Err() != nil {
			return
		}
		player := context.NewPlayer(&stream{player: p})
		player.SetBufferSize(int(bufferTime*synth.Rate/time.Second) * bytesPerFrame)
		p.mu.Lock()
		p.device.player, p.mix.voices = player, nil // what was started until now is stale
		p.mu.Unlock()
		player.Play()
	}()
}

// stream is a Player's output as the driver reads it.
type stream struct {
	player *Player
	frames [blockFrames]frame
}

func (s *stream) Read(out []byte) (int, error) {
	total := len(out) / bytesPerFrame
	for done := 0; done < total; {
		frames := s.frames[:min(total-done, blockFrames)]
		s.player.render(frames)
		for _, f := range frames {
			binary.LittleEndian.PutUint32(out[done*bytesPerFrame:], math.Float32bits(f.left))
			binary.LittleEndian.PutUint32(out[done*bytesPerFrame+4:], math.Float32bits(f.right))
			done++
		}
	}
	return total * bytesPerFrame, nil
}
