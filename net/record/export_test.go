package record

import (
	"bytes"
	"compress/flate"
	"io"

	"ironstep/net/internal/codec"
	"ironstep/net/wire"
)

// chunks calls visit with each chunk of a sound file.
func chunks(data []byte, visit func(chunkKind, []byte)) {
	for at := len(magic) + 1; at < len(data); {
		kind, payload, next, err := readChunk(data, at)
		if err != nil {
			panic(err)
		}
		visit(kind, payload)
		at = next
	}
}

// Rewrite returns a record as another simulation version would have written it, with changed turns.
func Rewrite(data []byte, simVersion int, change func(*wire.Turn)) (out []byte) {
	chunks(data, func(kind chunkKind, payload []byte) {
		switch kind {
		case chunkHeader:
			var s stored
			_ = unpack(payload, s.code)
			s.SimVersion = simVersion
			out = opening(pack(nil, s.code))
			return
		case chunkKeyframe:
			var s storedKeyframe
			_, packed, _ := readLabel(payload)
			_ = unpack(packed, s.code)
			s.snapshot[1] = byte(simVersion) // it follows the snapshot's format
			payload = pack(bytes.Clone(payload[:len(payload)-len(packed)]), s.code)
		case chunkTurn:
			turn, _ := decode[*wire.Turn](payload)
			change(turn)
			payload = wire.Encode(turn)
		}
		out = appendChunk(out, kind, payload)
	})
	return out
}

// Loosen splits a record into its first header, keyframe and turn, with nothing checksummed or
// compressed, so that a fuzzer's changes reach the decoders.
func Loosen(data []byte) (header, label, keyframe, turn []byte) {
	inflate := func(packed []byte) []byte {
		raw, _ := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
		return raw
	}
	chunks(data, func(kind chunkKind, payload []byte) {
		switch {
		case kind == chunkHeader:
			header = inflate(payload)
		case kind == chunkKeyframe && keyframe == nil:
			_, packed, _ := readLabel(payload)
			label, keyframe = payload[:len(payload)-len(packed)], inflate(packed)
		case kind == chunkTurn && turn == nil:
			turn = payload
		}
	})
	return header, label, keyframe, turn
}

// Tighten undoes Loosen.
func Tighten(header, label, keyframe, turn []byte) []byte {
	raw := func(p []byte) func(*codec.Coder) { return func(c *codec.Coder) { c.Raw(p) } }
	out := opening(pack(nil, raw(header)))
	out = appendChunk(out, chunkKeyframe, pack(bytes.Clone(label), raw(keyframe)))
	return appendChunk(out, chunkTurn, turn)
}
