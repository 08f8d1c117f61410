//go:build !js

package rooms

import (
	"bufio"
	"net"
	"net/http"
	"sync"
)

const (
	// maxOffer is the longest message whose frame has a header of two bytes. Nearly every turn is shorter.
	maxOffer = 125
	// binaryFrame begins the frame of a whole binary message.
	binaryFrame = 0x82
)

// line is the connection under a socket. It lets a room send a short message itself, when that takes no waiting,
// since to wake the socket's writer for each turn would cost as much as to send it.
type line struct {
	net.Conn

	mu      sync.Mutex // held for each write
	attempt *attempt   // nil if the connection has no write that never waits
	frame   [2 + maxOffer]byte
	rest    []byte // of a frame that has only been begun; it goes before all else
}

// offer sends a message if it can begin at once. If it has not been finished, call Write soon. It must not be
// called while the socket is in the middle of another message.
func (l *line) offer(message []byte) (begun, finished bool) {
	if len(message) > maxOffer || !l.mu.TryLock() {
		return false, false
	}
	defer l.mu.Unlock()
	if l.attempt == nil || len(l.rest) > 0 {
		return false, false
	}
	frame := append(append(l.frame[:0], binaryFrame, byte(len(message))), message...)
	sent := l.attempt.write(frame)
	if sent > 0 {
		l.rest = frame[sent:]
	}
	return sent > 0, sent == len(frame)
}

// Write sends the rest of the last offer, and then p, which may be empty.
func (l *line) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.rest) > 0 {
		n, err := l.Conn.Write(l.rest)
		if l.rest = l.rest[n:]; err != nil {
			return 0, err
		}
	}
	if len(p) == 0 {
		return 0, nil
	}
	return l.Conn.Write(p)
}

// tap is a response whose connection, once hijacked, goes through a line.
type tap struct {
	http.ResponseWriter
	line *line
}

func (t tap) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(t.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	t.line.Conn, t.line.attempt = conn, newAttempt(conn)
	buffered.Writer.Reset(t.line)
	return t.line, buffered, nil
}
