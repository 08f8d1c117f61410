//go:build !linux

package rendertest

func displayMissing() error { return nil }

func openDisplay() (closeDisplay func(), err error) { return func() {}, nil }
