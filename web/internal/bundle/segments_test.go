package main

import (
	"bytes"
	"errors"
	"maps"
	"testing"
)

const preamble = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01" // and a memory section

func moduleOf(segments ...segment) []byte {
	return appendSized(append([]byte(preamble), dataSection), writeSegments(segments))
}

// memoryOf returns the bytes that are not zero once some segments are loaded.
func memoryOf(segments []segment) map[int]byte {
	memory := map[int]byte{}
	for _, s := range segments {
		for i, b := range s.data {
			memory[s.address+i] = b
		}
	}
	maps.DeleteFunc(memory, func(_ int, b byte) bool { return b == 0 })
	return memory
}

func TestNearSegmentsAreJoinedAndFarOnesStayApart(t *testing.T) {
	joined, err := joinSegments(moduleOf(segment{64, []byte("a")}, segment{67, []byte("b")}, segment{4096, []byte("c")}))
	want := preamble + "\x0b\x12\x02" + "\x00\x41\xc0\x00\x0b\x04a\x00\x00b" + "\x00\x41\x80\x20\x0b\x01c"
	if string(joined) != want || err != nil {
		t.Errorf("got %q, %v; want %q", joined, err, want)
	}
	if _, err := joinSegments([]byte(want[:len(want)-1])); !errors.Is(err, errNotWasm) {
		t.Errorf("a module cut short gives %v", err)
	}
}

func FuzzJoiningKeepsTheMemory(f *testing.F) {
	f.Add(writeSegments([]segment{{9, []byte("late")}, {2, []byte("early")}, {20, []byte("near")}}))
	f.Add(writeSegments([]segment{{9, []byte("under")}, {11, []byte("over")}}))
	f.Fuzz(func(t *testing.T, section []byte) {
		given := bytes.Clone(section)
		before, err := readSegments(section)
		if err != nil {
			return
		}
		after, err := readSegments(writeSegments(join(before)))
		if err != nil || !maps.Equal(memoryOf(before), memoryOf(after)) || !bytes.Equal(given, section) {
			t.Errorf("%v became %v, %v", before, after, err)
		}
	})
}
