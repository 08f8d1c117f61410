package record

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"

	"ironstep/net/internal/codec"
	"ironstep/net/internal/journal"
	"ironstep/net/wire"
)

// chunks calls visit with each chunk of a sound file.
func chunks(data []byte, visit func(journal.Kind, []byte)) {
	for at := journal.Start; at < len(data); {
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
	chunks(data, func(kind journal.Kind, payload []byte) {
		switch kind {
		case journal.Header:
			var s stored
			_ = unpack(payload, s.code)
			s.SimVersion = simVersion
			out = journal.Opening(pack(nil, s.code))
			return
		case journal.Keyframe:
			var s storedKeyframe
			_, packed, _ := readLabel(payload)
			_ = unpack(packed, s.code)
			s.snapshot[1] = byte(simVersion) // it follows the snapshot's format
			payload = pack(bytes.Clone(payload[:len(payload)-len(packed)]), s.code)
		case journal.Turn:
			turn, _ := decode[*wire.Turn](payload)
			change(turn)
			payload = wire.Encode(turn)
		}
		out = journal.Append(out, kind, payload)
	})
	return out
}

// Loosen splits a record into its first header, keyframe and turn, with nothing checksummed or
// compressed, so that a fuzzer's changes reach the decoders.
func Loosen(data []byte) (header, label, keyframe, turn []byte) {
	chunks(data, func(kind journal.Kind, payload []byte) {
		switch {
		case kind == journal.Header:
			header = inflate(payload)
		case kind == journal.Keyframe && keyframe == nil:
			_, packed, _ := readLabel(payload)
			label, keyframe = payload[:len(payload)-len(packed)], inflate(packed)
		case kind == journal.Turn && turn == nil:
			turn = payload
		}
	})
	return header, label, keyframe, turn
}

// Stored returns at most 64 KiB of data as one uncompressed deflate block, which costs nothing to make.
func Stored(data []byte) []byte {
	size := uint16(len(data))
	return append(binary.LittleEndian.AppendUint32([]byte{1}, uint32(^size)<<16|uint32(size)), data[:size]...)
}

// Extend returns a file whose header, keyframes and report end in an extension that no build knows.
func Extend(data []byte) []byte {
	extend := func(plain, packed []byte) []byte {
		return pack(bytes.Clone(plain), func(c *codec.Coder) {
			c.Raw(inflate(packed))
			c.Extensions(codec.Extension{Tag: 1000, Set: true, Code: func(c *codec.Coder) { c.Raw([]byte("later")) }})
		})
	}
	out := bytes.Clone(data[:journal.Start])
	chunks(data, func(kind journal.Kind, payload []byte) {
		switch kind {
		case journal.Header, journal.Report:
			payload = extend(nil, payload)
		case journal.Keyframe:
			_, packed, _ := readLabel(payload)
			payload = extend(payload[:len(payload)-len(packed)], packed)
		}
		out = journal.Append(out, kind, payload)
	})
	return out
}

func inflate(packed []byte) []byte {
	raw, _ := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	return raw
}
