package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// PeakMB returns the most memory that the server has had resident since it last started.
func (s *Server) PeakMB() float64 {
	s.t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.cmd.Process.Pid))
	must(s.t, err)
	kib, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	must(s.t, err)
	return float64(kib) * 1024 / 1e6
}

// LimitFiles lets the server write no file beyond a size, as on a full disk: a number of bytes, or "unlimited".
func (s *Server) LimitFiles(size string) {
	s.t.Helper()
	Run(s.t, ".", Need(s.t, "prlimit", "util-linux"), "--pid", fmt.Sprint(s.process.cmd.Process.Pid), "--fsize="+size+":")
}

// TraceSyncs returns a function that tells what the server has synced from now on: a line for each call.
func (s *Server) TraceSyncs(t testing.TB) func() string {
	t.Helper()
	strace := start(t, nil, Need(t, "strace", "strace"), "-f", "-y", "-e", "trace=fsync", "-e", "signal=none", "-p", fmt.Sprint(s.process.cmd.Process.Pid))
	Await(t, "strace to attach", func() bool {
		if strings.Contains(strace.log.String(), "not permitted") {
			t.Skip("this user may not trace a process")
		}
		return strings.Contains(strace.log.String(), "attached")
	})
	return strace.log.String
}
