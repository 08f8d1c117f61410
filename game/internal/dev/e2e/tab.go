//go:build !js

package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tab is a Device in Chromium. It keeps the state that each event must restate.
type tab struct {
	t         testing.TB
	ctx       context.Context
	cursor    Point
	buttons   int64 // as the DOM's MouseEvent.buttons
	modifiers kb.Modifier
	fingers   int
	touchedAt input.TimeSinceEpoch
}

func run[Value any](b *tab, action chromedp.Action[Value]) (Value, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (b *tab) do(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := run(b, action)
	must(b.t, err)
}

func dispatch[Params any](b *tab, command cdp.Command[Params, cdp.Empty], params Params) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := cdp.Call(ctx, t, command, params)
		return err
	}))
}

func (b *tab) mouse(event input.DispatchMouseEventParams) {
	b.t.Helper()
	event.X, event.Y, event.Buttons, event.Modifiers = b.cursor.X, b.cursor.Y, b.buttons, int64(b.modifiers)
	dispatch(b, input.DispatchMouseEvent, event)
}

func (b *tab) Move(to Point) {
	b.cursor = to
	b.mouse(input.DispatchMouseEventParams{Type: chromedp.MouseMoved})
}

func (b *tab) Down(button Button) { b.toggle(button, chromedp.MousePressed) }

func (b *tab) Up(button Button) { b.toggle(button, chromedp.MouseReleased) }

func (b *tab) toggle(button Button, kind input.DispatchMouseEventType) {
	b.buttons ^= [...]int64{Left: 1, Right: 2, Middle: 4}[button]
	name := [...]input.MouseButton{Left: "left", Right: "right", Middle: "middle"}[button]
	b.mouse(input.DispatchMouseEventParams{Type: kind, Button: name, ClickCount: 1})
}

func (b *tab) Wheel(notches int) {
	// The typed parameters leave out a zero deltaX, which Chromium insists on.
	dispatch(b, cdp.Command[map[string]any, cdp.Empty]{Method: input.DispatchMouseEvent.Method}, map[string]any{
		"type": chromedp.MouseWheel, "x": b.cursor.X, "y": b.cursor.Y, "deltaX": 0, "deltaY": 120 * notches, "modifiers": b.modifiers,
	})
}

func (b *tab) KeyDown(key string) { b.key(key, true) }

func (b *tab) KeyUp(key string) { b.key(key, false) }

func (b *tab) key(name string, down bool) {
	key := findKey(name)
	event := input.DispatchKeyEventParams{Type: kb.KeyUp, Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows}
	modifier := map[string]kb.Modifier{"Shift": kb.ModifierShift, "Control": kb.ModifierCtrl, "Alt": kb.ModifierAlt}[name]
	b.modifiers &^= modifier
	if down {
		b.modifiers |= modifier
		event.Type = kb.KeyDown
		if b.modifiers&^kb.ModifierShift == 0 {
			event.Text = key.Text
		}
	}
	event.Modifiers = int64(b.modifiers)
	dispatch(b, input.DispatchKeyEvent, event)
}

func findKey(name string) kb.Key {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && kb.Keys[r] != nil {
		return *kb.Keys[r]
	}
	for _, key := range kb.Keys {
		if key.Key == name {
			return *key
		}
	}
	return kb.Key{Key: name, Text: name} // a character that this keyboard lacks
}

func (b *tab) touch(fingers []Point) {
	event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchMove, TouchPoints: []*input.TouchPoint{}}
	if len(fingers) == 0 {
		event.Type = input.DispatchTouchEventTypeTouchEnd
	} else if len(fingers) > b.fingers {
		event.Type = input.DispatchTouchEventTypeTouchStart
	}
	for i, p := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: p.X, Y: p.Y, ID: new(float64(i))})
	}
	// Each event waits for a frame, so by the clock every tap would be a long press.
	if b.touchedAt += 0.016; b.fingers == 0 {
		b.touchedAt = input.TimeSinceEpoch(time.Now().UnixMilli()) / 1000
	}
	b.fingers, event.Timestamp = len(fingers), b.touchedAt
	dispatch(b, input.DispatchTouchEvent, event)
}

func (b *tab) ask(query string) (string, error) {
	script := fmt.Sprintf(`globalThis.ironstepProbe?.(%q) ?? "null"`, query)
	if query == "status" {
		script = `JSON.stringify(window.ironstep?.status() ?? null)`
	}
	return run(b, chromedp.Evaluate[string](script))
}

func (b *tab) screenshot(path string) error {
	draw := func(on bool) error {
		_, err := run(b, chromedp.Evaluate[bool](fmt.Sprintf("Promise.resolve(window.drawForShot?.(%t)).then(() => true)", on), chromedp.EvalAwaitPromise))
		return err
	}
	if err := draw(true); err != nil {
		return err
	}
	image, err := run(b, chromedp.CaptureScreenshot())
	if err := errors.Join(err, draw(false)); err != nil {
		return err
	}
	return os.WriteFile(path, image, 0o644)
}
