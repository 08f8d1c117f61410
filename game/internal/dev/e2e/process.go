//go:build !js

package e2e

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// transcript collects a program's output while tests read it.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// process is a running program. It ends with its test, which shows its log on failure.
type process struct {
	t   testing.TB
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Reader
	log transcript
}

func start(t testing.TB, env []string, path string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.Command(path, args...)}
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), env...), &p.log
	p.cmd.Dir = t.TempDir() // no program may depend on the checkout
	dieWithParent(p.cmd)
	in, err := p.cmd.StdinPipe()
	must(t, err)
	out, err := p.cmd.StdoutPipe()
	must(t, err)
	p.in, p.out = in, bufio.NewReader(out)
	must(t, p.cmd.Start())
	t.Cleanup(func() {
		_ = p.end(os.Interrupt) // it may have ended already
		if t.Failed() && p.log.String() != "" {
			t.Logf("%s said:\n%s", filepath.Base(path), p.log.String())
		}
	})
	return p
}

// line returns the next line of standard output.
func (p *process) line() (string, error) {
	defer p.killAfter(patience).Stop()
	line, err := p.out.ReadString('\n')
	return strings.TrimSpace(line), err
}

// end sends a signal, and returns how the program exited.
func (p *process) end(signal os.Signal) error {
	if p.cmd.Process.Signal(signal) != nil {
		_ = p.cmd.Process.Kill()
	}
	defer p.killAfter(patience).Stop()
	return p.cmd.Wait()
}

func (p *process) killAfter(wait time.Duration) *time.Timer {
	return time.AfterFunc(wait, func() { _ = p.cmd.Process.Kill() })
}
