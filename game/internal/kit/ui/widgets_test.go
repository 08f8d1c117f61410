package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
)

// bench is a screen with one of everything.
type bench struct {
	*uitest.Driver
	clicks  []string
	volume  float64
	choice  int
	text    string
	edits   []ui.Edit
	dialog  bool
	tabs    bool // the screen allows Tab, as a menu does
	strayed int  // key presses that reached the screen itself
}

func newBench(t *testing.T) *bench {
	b, u := &bench{}, ui.New(textedit.Plain{})
	button := func(id string, r ui.Rect, disabled bool) {
		if u.Button(id, r, ui.Button{Label: id, Tip: "about " + id, Disabled: disabled}) {
			b.clicks = append(b.clicks, id)
		}
	}
	b.Driver = uitest.New(t, u, 800, 600, func() {
		r := ui.Rect{W: 200, H: 600}
		if b.tabs {
			u.AllowTab()
		}
		button("go", r.CutTop(40), false)
		button("off", r.CutTop(40), true)
		u.Slider("volume", r.CutTop(40), &b.volume)
		u.Choice("pick", r.CutTop(40), []ui.Option{{Label: "a"}, {Label: "b"}}, &b.choice, false)
		button("under", r.CutTop(40), false)
		if edit := u.Field("name", r.CutTop(40), &b.text, ui.Field{Limit: 8}); edit.Submitted || edit.Cancelled {
			b.edits = append(b.edits, edit)
		}
		u.Scroll("list", r.CutTop(120), 800, func(r ui.Rect) {
			for i := range 20 {
				button(fmt.Sprint("row", i), r.CutTop(40), false)
			}
		})
		b.dialog = b.dialog && !u.Dialog("box", "Box", 300, 200, func(r ui.Rect) { button("inside", r, false) })
		if u.In.Event.Kind == input.KeyDown {
			b.strayed++
		}
	})
	return b
}

func (b *bench) expectClicks(want ...string) {
	b.Helper()
	if !slices.Equal(b.clicks, want) {
		b.Errorf("clicked %q, want %q", b.clicks, want)
	}
}

func event(kind input.Kind, at ui.Point) input.Event { return input.Event{Kind: kind, Pos: at} }

func TestAClickNeedsItsPressAndReleaseOnOneEnabledWidget(t *testing.T) {
	b := newBench(t)
	on, off, other := b.At("go"), b.At("off"), b.At("under")
	b.Frame(event(input.MouseDown, on), event(input.MouseUp, other))
	b.Frame(event(input.MouseDown, off), event(input.MouseUp, off))
	b.Frame(event(input.MouseDown, on), event(input.Blur, on), event(input.MouseUp, on))
	b.expectClicks()
	b.Frame(event(input.MouseDown, on), event(input.MouseUp, on), event(input.FingerDown, other), event(input.FingerUp, other))
	b.expectClicks("go", "under")
}

func TestASliderFollowsADragWithinOneFrame(t *testing.T) {
	b := newBench(t)
	b.Frame(event(input.MouseDown, b.At("volume")), event(input.MouseMove, ui.Point{X: 700, Y: 500}), event(input.MouseUp, ui.Point{X: 700, Y: 500}))
	if b.Frame(event(input.MouseMove, b.At("volume"))); b.volume != 1 {
		t.Errorf("the value is %v", b.volume)
	}
}

func TestAListScrollsByWheelAndFingerWithoutClicking(t *testing.T) {
	b := newBench(t)
	from := b.At("row2")
	to := from.Sub(ui.Point{Y: 80})
	b.Frame(event(input.FingerDown, from), event(input.FingerMove, to), event(input.FingerUp, to))
	if b.expectClicks(); b.Has("row0") || b.At("row2") != to {
		t.Fatalf("the row is at %v, and the finger at %v", b.At("row2"), to)
	}
	for range 6 {
		b.Frame(input.Event{Kind: input.Wheel, Pos: from, Delta: ui.Point{Y: -3}})
	}
	b.Click("row19")
	b.expectClicks("row19")
}

// swipe moves a finger up the list by 60 in as many milliseconds, and lifts it after a rest.
func (b *bench) swipe(rest time.Duration) {
	from := b.At("row2")
	events := []input.Event{event(input.FingerDown, from)}
	for i := 10; i <= 60; i += 10 {
		events = append(events, input.Event{Kind: input.FingerMove, Pos: from.Sub(ui.Point{Y: float64(i)}), Time: time.Duration(i) * time.Millisecond})
	}
	b.Frame(append(events, input.Event{Kind: input.FingerUp, Pos: from.Sub(ui.Point{Y: 60}), Time: 60*time.Millisecond + rest})...)
}

func TestAFlungListGlidesUntilItSlowsOrIsTouched(t *testing.T) {
	for name, c := range map[string]struct {
		rest    time.Duration
		touched bool
		want    string // the row that ends up in the middle
	}{
		"let go at rest": {100 * time.Millisecond, false, "row2"},
		"flung":          {0, false, "row11"},
		"caught":         {0, true, "row6"},
	} {
		b := newBench(t)
		middle := b.At("list")
		if b.swipe(c.rest); c.touched {
			b.Frame()
			b.Frame(event(input.FingerDown, middle), event(input.FingerUp, middle))
		}
		for range 20 {
			b.Frame()
		}
		b.Frame(event(input.FingerDown, middle.Sub(ui.Point{Y: 1})), event(input.FingerUp, middle.Sub(ui.Point{Y: 1})))
		if !slices.Equal(b.clicks, []string{c.want}) {
			t.Errorf("%s: clicked %q, want %s", name, b.clicks, c.want)
		}
	}
}

func (b *bench) keys(keys ...ebiten.Key) {
	for _, key := range keys {
		b.Key(key, 0)
	}
}

func TestTheKeyboardWorksEveryKindOfWidget(t *testing.T) {
	const tab, enter = ebiten.KeyTab, ebiten.KeyEnter
	b := newBench(t)
	b.tabs = true
	if b.keys(tab); !b.Shows("about go") {
		t.Error("the widget in the ring shows no tooltip")
	}
	b.keys(enter, tab, ebiten.KeyArrowRight, ebiten.KeyArrowRight, ebiten.KeyArrowLeft) // past the disabled button
	b.keys(tab, enter, ebiten.KeyArrowDown, enter)
	b.keys(tab, ebiten.KeySpace, tab)
	b.Type("Ann")
	for range 15 {
		b.keys(tab)
	}
	b.Key(tab, input.Shift)
	b.keys(enter)
	if b.expectClicks("go", "under", "row13"); b.volume != 0.05 || b.choice != 1 || b.text != "Ann" || !b.Has("row13") {
		t.Errorf("volume %v, choice %d, text %q, the row in sight: %v", b.volume, b.choice, b.text, b.Has("row13"))
	}
	if b.Click("off"); b.UI.Ringed() != "" {
		t.Errorf("after a click the ring is on %s", b.UI.Ringed())
	}
}

func TestTabStaysInADialogAndIsOtherwiseTheScreens(t *testing.T) {
	b := newBench(t)
	if b.keys(ebiten.KeyTab, ebiten.KeyEnter); b.strayed != 2 {
		t.Errorf("%d keys reached a screen that does not allow Tab", b.strayed)
	}
	b.dialog = true
	b.keys(ebiten.KeyTab, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyEnter)
	if b.expectClicks("inside"); b.dialog || b.UI.Ringed() != "" {
		t.Errorf("dialog open %v, the ring on %q", b.dialog, b.UI.Ringed())
	}
}

func TestAnOpenListAndADialogCoverWhatIsBehind(t *testing.T) {
	b := newBench(t)
	b.Click("pick", "go")
	if b.Has("pick.1") {
		t.Error("a click outside left the list open")
	}
	b.Click("pick", "pick.1")
	b.dialog = true
	b.Frame()
	b.Click("go", "inside")
	b.Key(ebiten.KeyEscape, 0)
	if b.expectClicks("inside"); b.choice != 1 || b.dialog || b.strayed > 0 {
		t.Errorf("choice %d, dialog open %v, %d keys strayed", b.choice, b.dialog, b.strayed)
	}
	if !b.UI.Covers(b.At("off")) || b.UI.Covers(ui.Point{X: 500, Y: 300}) {
		t.Error("Covers is wrong")
	}
}

func TestAFieldKeepsTheKeyboardToItself(t *testing.T) {
	b := newBench(t)
	b.Click("name")
	b.Type("铁锤 hammer")
	b.Key(ebiten.KeyBackspace, 0)
	b.Key(ebiten.KeyEnter, 0)
	b.Key(ebiten.KeyEscape, 0)
	if want := []ui.Edit{{Submitted: true}, {Cancelled: true}}; b.text != "铁锤 hamm" || !slices.Equal(b.edits, want) || b.strayed > 0 {
		t.Errorf("text %q, edits %v, %d keys strayed", b.text, b.edits, b.strayed)
	}
	b.Click("name", "go")
	if b.Type("x"); b.strayed != 1 {
		t.Error("a click elsewhere left the field the keyboard")
	}
}

func TestTooltipsAndNoticesComeAndGo(t *testing.T) {
	b := newBench(t)
	b.UI.Notify("saved", ui.Good)
	if b.Frame(event(input.MouseMove, b.At("off"))); b.Shows("about off") || !b.Shows("saved") {
		t.Error("at first, only the notice should show")
	}
	for range 20 {
		b.Frame()
	}
	if !b.Shows("about off") || b.Shows("saved") {
		t.Error("in the end, only the tooltip should show")
	}
}

func TestLinesFitAndLoseNothing(t *testing.T) {
	u := ui.New(textedit.Plain{})
	for _, text := range []string{"Harvest ore, keep the power up, and scout.", "采集矿石，保持电力，建造基地（并侦察）。", strings.Repeat("W", 90)} {
		for width := 40.0; width < 300; width += 7 {
			lines := slices.Collect(u.Lines(width, text, ui.Style{}))
			for _, line := range lines {
				if u.Measure(line, ui.Style{}) > width || strings.HasPrefix(line, "，") {
					t.Fatalf("at width %v: %q", width, lines)
				}
			}
			if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
				t.Fatalf("at width %v: %q", width, lines)
			}
		}
	}
}

func TestOnlyChineseTextWantsTheChineseFont(t *testing.T) {
	u := ui.New(textedit.Plain{})
	if u.Measure("Zoë Борис ← 简体中文 🙂", ui.Style{}); u.WantsChinese() {
		t.Error("the language's own name and other scripts should do without")
	}
	if u.Measure("坦克", ui.Style{}); !u.WantsChinese() {
		t.Error("Chinese text should ask for the font")
	}
}

func TestTheInterfaceKeepsItsRoomAtAnySize(t *testing.T) {
	for _, w := range []ui.Window{{Width: 320, Height: 480}, {Width: 360, Height: 740}, {Width: 844, Height: 390}, {Width: 3840, Height: 2160}} {
		w.DeviceScale, w.Insets.Left = 2, 40
		v := w.Viewport(1.5)
		if min(v.Screen.W, v.Screen.H) < 359.9 || int(v.Screen.W*v.Scale+0.5) != int(2*w.Width) || int(v.Safe.X*v.Scale+0.5) != 80 {
			t.Errorf("%+v gives %+v", w, v)
		}
	}
}

func TestALogStaysAtItsEndWhenItsPanelShrinks(t *testing.T) {
	u, panel, content := ui.New(textedit.Plain{}), ui.Rect{W: 300, H: 400}, 1000.0
	var bottom float64
	d := uitest.New(t, u, 800, 600, func() { u.Log("log", panel, content, func(r ui.Rect) { bottom = r.Bottom() }) })
	panel.H = 200
	d.Frame()
	content += 50
	if d.Frame(); bottom != panel.Bottom() {
		t.Errorf("the log ends at %v, and its panel at %v", bottom, panel.Bottom())
	}
	d.Frame(input.Event{Kind: input.Wheel, Pos: panel.Center(), Delta: input.Point{Y: 2}})
	content += 50
	if d.Frame(); bottom <= panel.Bottom()+50 {
		t.Errorf("a log that was scrolled back ends at %v", bottom)
	}
}
