package platform

import "syscall"

// createNoWindow is CREATE_NO_WINDOW. Without it, a console program that a windowed one starts gets a console of its own.
const createNoWindow = 0x08000000

func windowless() *syscall.SysProcAttr { return &syscall.SysProcAttr{CreationFlags: createNoWindow} }
