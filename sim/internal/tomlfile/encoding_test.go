package tomlfile

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(t *testing.T, order binary.ByteOrder, text string) []byte {
	data, err := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestUTF16OpensLikeUTF8(t *testing.T) {
	const text = "[map]\nname = \"峡谷 𝄞\"\n"
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if f, err := Open(inUTF16(t, order, strings.ReplaceAll(text, "\n", "\r\n")), Limits{Bytes: 1 << 10, Parts: 10}); err != nil || f.Text != text {
			t.Errorf("%v gave %+v, %v", order, f, err)
		}
	}
}

func TestTheLimitAlsoHoldsForTheDecodedText(t *testing.T) {
	data := inUTF16(t, binary.LittleEndian, "#"+strings.Repeat("峡", 500))
	if _, err := Open(data, Limits{Bytes: 1 << 10, Parts: 10}); err == nil || !strings.Contains(err.Error(), "limit of 1 KiB") {
		t.Errorf("%d bytes that decode to 1,501 gave %v", len(data), err)
	}
}
