//go:build !js && !linux

package rooms

import "net"

// attempt would write to a connection without waiting. Here every message goes through its socket's writer.
type attempt struct{}

func newAttempt(net.Conn) *attempt { return nil }

func (*attempt) write([]byte) int { return 0 }
