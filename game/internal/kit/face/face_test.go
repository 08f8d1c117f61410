package face

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"
)

var (
	sheet  = flag.String("sheet", "", "save the portraits of -faces in this PNG `file`")
	listed = flag.String("faces", strings.Join(Words(), ";"), "the `portraits` for -sheet, with semicolons between them")
)

func pixels(t *testing.T, words string, side int) *image.RGBA {
	t.Helper()
	f, err := Parse(words)
	if err != nil {
		t.Fatal(err)
	}
	return f.Draw(side)
}

func TestEveryWordOfATraitLooksDifferent(t *testing.T) {
	for _, words := range vocabulary() {
		seen := map[string]string{}
		for _, word := range words {
			picture := pixels(t, word, 48)
			if other, alike := seen[string(picture.Pix)]; alike {
				t.Errorf("%q looks like %q", word, other)
			}
			if seen[string(picture.Pix)] = word; !picture.Opaque() {
				t.Errorf("%q leaves a hole", word)
			}
		}
	}
}

func TestWordsComeInAnyCaseAndOrderAndTheLastOfATraitCounts(t *testing.T) {
	if !bytes.Equal(pixels(t, "woman bun smile", 48).Pix, pixels(t, " Stern,BUN\twoman smile\r\n", 48).Pix) {
		t.Error("the two differ")
	}
}

func TestAnUnknownWordIsNamedAndTheRestStillCounts(t *testing.T) {
	got, err := Parse("woman tiara bun")
	if want, _ := Parse("woman bun"); got != want || err == nil || !strings.Contains(err.Error(), `"tiara"`) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("woman old bun grey glasses meridian", uint8(1))
	f.Add("helmet,headset beard ??", uint8(0))
	f.Fuzz(func(t *testing.T, words string, side uint8) {
		face, _ := Parse(words)
		if picture := face.Draw(int(side)); !picture.Opaque() {
			t.Error("the picture has a hole")
		}
	})
}

func TestSheet(t *testing.T) {
	if *sheet == "" {
		t.Skip("it only saves a picture, with -sheet")
	}
	const side, columns = 220, 6
	faces := strings.Split(*listed, ";")
	all := image.NewRGBA(image.Rect(0, 0, side*columns, side*((len(faces)+columns-1)/columns)))
	for i, words := range faces {
		at := image.Pt(i%columns, i/columns).Mul(side)
		draw.Draw(all, all.Rect.Add(at), pixels(t, words, side), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, all); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(*sheet, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}
