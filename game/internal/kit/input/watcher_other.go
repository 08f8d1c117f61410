//go:build !js && !linux

package input

// watcher feeds a trail on Linux alone.
type watcher struct{}

func (*watcher) feed(*trail) {}
