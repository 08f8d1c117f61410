//go:build !js

package e2e

import "github.com/chromedp/cdproto/input"

// Compose shows text as an input method does while it is being composed.
func (b *Browser) Compose(text string) {
	b.t.Helper()
	end := int64(len([]rune(text)))
	dispatch(b.tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

// Commit replaces what is being composed with the input method's choice.
func (b *Browser) Commit(text string) {
	b.t.Helper()
	dispatch(b.tab, input.InsertText, input.InsertTextParams{Text: text})
}
