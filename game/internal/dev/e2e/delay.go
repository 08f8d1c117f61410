//go:build !js

package e2e

import (
	"net"
	"slices"
	"sync"
	"testing"
	"time"
)

// Delay relays connections to an address on loopback, holding every byte back by oneWay in each
// direction. It returns the address to use in its place.
func Delay(t testing.TB, address string, oneWay time.Duration) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return // the test has ended
			}
			if far, err := net.Dial("tcp", address); err == nil {
				go splice(near, far, oneWay)
			} else {
				_ = near.Close()
			}
		}
	}()
	return listener.Addr().String()
}

// splice joins two connections until either ends, and then closes both.
func splice(a, b net.Conn, oneWay time.Duration) {
	var directions sync.WaitGroup
	directions.Go(func() { carry(a, b, oneWay) })
	directions.Go(func() { carry(b, a, oneWay) })
	directions.Wait()
}

// carry keeps reading while earlier bytes wait, so that it adds latency and takes no bandwidth.
func carry(from, to net.Conn, delay time.Duration) {
	const chunkBytes, chunksInFlight = 64 << 10, 1024
	type chunk struct {
		data []byte
		due  time.Time
	}
	line := make(chan chunk, chunksInFlight)
	go func() {
		defer close(line)
		for buffer := make([]byte, chunkBytes); ; {
			n, err := from.Read(buffer)
			line <- chunk{slices.Clone(buffer[:n]), time.Now().Add(delay)}
			if err != nil {
				return
			}
		}
	}()
	for c := range line {
		time.Sleep(time.Until(c.due))
		if _, err := to.Write(c.data); err != nil {
			_ = from.Close() // which ends the line
		}
	}
	_ = to.Close()
}
