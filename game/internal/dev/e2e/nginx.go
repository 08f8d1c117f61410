//go:build !js

package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// StartNginx runs the configuration of docs/hosting.md in front of two servers, without TLS, and returns
// its base URL.
func StartNginx(t testing.TB, first, second *Server) string {
	t.Helper()
	program := Need(t, "nginx", "nginx")
	root, err := moduleRoot()
	must(t, err)
	manual, err := os.ReadFile(filepath.Join(root, "docs", "hosting.md"))
	must(t, err)
	_, site, _ := strings.Cut(string(manual), "```nginx")
	site, _, _ = strings.Cut(site, "```")

	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	for theirs, ours := range map[string]string{
		"10.0.0.1:8080": strings.TrimPrefix(first.URL, "http://"), "10.0.0.2:8080": strings.TrimPrefix(second.URL, "http://"),
		"443 ssl": free.Addr().String(), "ssl_certificate": "#",
	} {
		if !strings.Contains(site, theirs) {
			t.Fatalf("the manual's configuration no longer has %s", theirs)
		}
		site = strings.ReplaceAll(site, theirs, ours)
	}
	if strings.Count(site, "max_fails") != 2 {
		t.Fatal("the manual's configuration has a node that is not this test's")
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += kind + "_temp_path temp;\n"
	}
	dir := t.TempDir()
	config := fmt.Sprintf("daemon off; master_process off; pid pid; events {}\nhttp { access_log off; %s}", site)
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := start(t, nil, program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	Await(t, "nginx to listen", func() bool {
		if log := nginx.log.String(); strings.Contains(log, "[emerg]") {
			t.Fatal(log)
		}
		conn, err := net.Dial("tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	})
	return "http://" + free.Addr().String()
}
