package sound

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/ebitengine/oto/v3"

	"ironstep/game/internal/sound/synth"
)

const (
	// bufferFrames trades delay against gaps: a browser refills the buffer between frames, when it is half
	// empty. Over plain HTTP it has no audio worklet, and then takes only a power of two from 256 to 16,384.
	bufferFrames = 1 << 11
	// bufferTime is rounded up, because the driver rounds down on the way back to frames.
	bufferTime    = (bufferFrames*time.Second + synth.Rate - 1) / synth.Rate
	bytesPerFrame = 8
)

// Open starts playing through the system's audio device, once it is ready: in a browser, after the first click
// or key. It returns at once, and a process can call it only once. With no device the game is simply silent.
func (p *Player) Open() {
	go func() { _ = p.connect() }()
}

// connect waits for the device, and starts the stream on it. It uses Ebitengine's driver directly, because
// Ebitengine's audio package ends the game when the driver fails.
func (p *Player) connect() error {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: synth.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: bufferTime, ApplicationName: "Ironstep",
	})
	if err != nil {
		return err
	}
	<-ready
	if err := context.Err(); err != nil {
		return err
	}
	device := context.NewPlayer(&stream{player: p})
	device.SetBufferSize(bufferFrames * bytesPerFrame)
	p.mu.Lock()
	p.device, p.mix.voices, p.music.heat = device, nil, 0 // what was heard until now is stale
	p.mu.Unlock()
	device.Play()
	return nil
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
