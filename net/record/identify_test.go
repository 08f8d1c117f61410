package record_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"ironstep/net/record"
)

func TestAnIDSurvivesBeingTyped(t *testing.T) {
	text := record.FormatID(0xabc)
	if id, err := record.ParseID(" " + strings.ToUpper(text) + "\n"); text != "0000000000000abc" || id != 0xabc || err != nil {
		t.Errorf("%s gave %x, %v", text, id, err)
	}
	if _, err := record.ParseID("../" + text); err == nil {
		t.Error("a path passed for an id")
	}
}

// FuzzIdentify holds Identify to Open, from every cut of a sample on.
func FuzzIdentify(f *testing.F) {
	sample, err := os.ReadFile("testdata/format1.ironstep")
	if err != nil {
		f.Fatal(err)
	}
	for size := len(sample); size >= 0; size -= 97 {
		f.Add(sample[:size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		id, err := record.Identify(bytes.NewReader(data))
		rec, _ := record.Open(data)
		if rec != nil && (err != nil || id != rec.ID) || rec == nil && err == nil && bytes.HasPrefix(sample, data) {
			t.Errorf("%d bytes are identified as %x, %v; they open: %v", len(data), id, err, rec != nil)
		}
	})
}
