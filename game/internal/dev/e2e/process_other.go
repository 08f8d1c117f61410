//go:build !linux && !js

package e2e

import "os/exec"

func dieWithParent(*exec.Cmd) {}
