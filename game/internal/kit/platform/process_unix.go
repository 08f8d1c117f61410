//go:build unix

package platform

import "syscall"

func windowless() *syscall.SysProcAttr { return nil }
