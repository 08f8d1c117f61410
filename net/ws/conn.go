// Package ws is a client's way to a server, in a browser and on the desktop: a room's socket, its
// links, the room list and records. It may import net/wire and net/record. In wasm
// it links no HTTP client.
package ws

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	dialTimeout = 20 * time.Second
	// closeTimeout is how long a closed Conn may spend on its unsent messages.
	closeTimeout = 2 * time.Second
	// queueLength is the messages that may wait in each direction. The largest upload fits.
	queueLength = 1024
)

var errClosed = errors.New("the connection was closed")

// Conn is one connection to a room. Its methods never block, and are safe for concurrent use.
type Conn struct {
	in, out chan []byte
	ended   chan struct{}
	end     sync.Once
	err     error // set before ended is closed
}

// ExtensionsQuery, in a socket's URL, tells the server that the client's decoder takes extensions. It is
// not in the Hello, which a server of the first release could then not read.
const ExtensionsQuery = "extensions"

// Dial begins to connect to a room of the server at a base URL such as http://host:port. Messages may
// be sent at once; a failure to connect closes Received.
func Dial(server, code string) *Conn {
	c := &Conn{in: make(chan []byte, queueLength), out: make(chan []byte, queueLength), ended: make(chan struct{})}
	go c.run(Link{Server: server, Code: code})
	return c
}

// Send queues a message, which the caller must not change afterwards. A full queue ends the connection.
func (c *Conn) Send(message []byte) {
	select {
	case c.out <- message:
	default:
		c.fail(errors.New("the server is not taking messages"))
	}
}

// Received yields the server's messages in order, and is closed when the connection has ended.
func (c *Conn) Received() <-chan []byte { return c.in }

// Err returns why the connection ended, or nil while it lasts.
func (c *Conn) Err() error {
	select {
	case <-c.ended:
		return c.err
	default:
		return nil
	}
}

// Close sends what is queued and then ends the connection.
func (c *Conn) Close() { c.fail(errClosed) }

func (c *Conn) fail(err error) {
	c.end.Do(func() {
		c.err = err
		close(c.ended)
	})
}

func (c *Conn) run(room Link) {
	defer close(c.in)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		<-c.ended
		select {
		case <-ctx.Done():
		case <-time.After(closeTimeout):
			cancel()
		}
	}()

	dialing, stop := context.WithTimeout(ctx, dialTimeout)
	socket, err := dial(dialing, room)
	stop()
	if err != nil {
		c.fail(fmt.Errorf("cannot reach the server: %w", err))
		return
	}

	context.AfterFunc(ctx, socket.cut)
	var writer sync.WaitGroup
	writer.Go(func() {
		c.write(socket)
		socket.close() // which also ends the read below
	})
	c.read(socket)
	writer.Wait()
}

func (c *Conn) read(socket *socket) {
	for {
		message, err := socket.read()
		if err != nil {
			c.fail(fmt.Errorf("the connection was lost: %w", err))
			return
		}
		select {
		case c.in <- message:
		case <-c.ended:
			return
		}
	}
}

// write leaves a failure for read to report, which first delivers what the server said last.
func (c *Conn) write(socket *socket) {
	for {
		select {
		case message := <-c.out:
			socket.write(message)
		case <-c.ended:
			for range len(c.out) {
				socket.write(<-c.out)
			}
			return
		}
	}
}
