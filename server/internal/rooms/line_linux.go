package rooms

import (
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// attempt writes to a connection without waiting. One goroutine uses it at a time.
type attempt struct {
	raw  syscall.RawConn
	send func(fd uintptr) // made once, so that a write allocates nothing
	data []byte
	sent int
}

// newAttempt returns nil for a connection that is not a plain socket.
func newAttempt(conn net.Conn) *attempt {
	socket, ok := conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil
	}
	a := &attempt{raw: raw}
	a.send = func(fd uintptr) {
		// The call cannot block, so the scheduler need not be told of it.
		n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(&a.data[0])), uintptr(len(a.data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
		if errno == 0 {
			a.sent = int(n)
		}
	}
	return a
}

// write returns how much the system has taken. It leaves a failure for the next ordinary write to find.
func (a *attempt) write(data []byte) int {
	a.data, a.sent = data, 0
	_ = a.raw.Control(a.send)
	return a.sent
}
