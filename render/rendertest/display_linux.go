package rendertest

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func displayMissing() error {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return errors.New("drawing needs Xvfb (Debian packages xvfb, libgl1 and libgl1-mesa-dri)")
	}
	return nil
}

// openDisplay starts Xvfb on a free display number, and points DISPLAY at it.
// The server ends by itself soon after its last client, so a panic leaves none behind.
func openDisplay() (closeDisplay func(), err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "128x128x24", "-nolisten", "tcp", "-terminate", "2")
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	closeDisplay = func() {
		_ = server.Process.Signal(os.Interrupt) // it may have ended already
		_ = server.Wait()
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		err = os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	}
	if err != nil {
		closeDisplay()
		return nil, fmt.Errorf("starting Xvfb: %w", err)
	}
	return closeDisplay, nil
}
