//go:build !js

package platform

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const clipboardTimeout = 3 * time.Second

// clipboardCommands returns the system's programs to copy and to paste with.
func clipboardCommands() (write, read []string) {
	switch {
	case runtime.GOOS == "darwin":
		return []string{"pbcopy"}, []string{"pbpaste"}
	case runtime.GOOS == "windows":
		shell := func(script string) []string { return []string{"powershell", "-NoProfile", "-Command", script} }
		return shell("[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())"),
			shell("[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard")
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"wl-copy"}, []string{"wl-paste"}
	}
	return []string{"xclip", "-selection", "clipboard"}, []string{"xclip", "-selection", "clipboard", "-out"}
}

// helper returns the command for a program that the player must not see.
func helper(ctx context.Context, line []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.SysProcAttr = windowless()
	return cmd
}

// Copy puts text on the clipboard. It may block.
func Copy(text string) error {
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	write, _ := clipboardCommands()
	cmd := helper(ctx, write)
	cmd.Stdin = strings.NewReader(text)
	return cmd.Run()
}

// Paste returns the clipboard's text, or "". It may block. A browser has no such
// function: there the page's own editor pastes.
func Paste() string {
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	_, read := clipboardCommands()
	text, _ := helper(ctx, read).Output() // an empty clipboard is an error too
	return string(text)
}
