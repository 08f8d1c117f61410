package e2e

import (
	"os/exec"
	"syscall"
)

// dieWithParent keeps a test that timed out, and so ran no clean-up, from leaving programs behind.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
