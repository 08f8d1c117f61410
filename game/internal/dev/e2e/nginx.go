//go:build !js

package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// manualBlock returns the block of a language in docs/hosting.md.
func manualBlock(t testing.TB, language string) string {
	root, err := moduleRoot()
	must(t, err)
	manual, err := os.ReadFile(filepath.Join(root, "docs", "hosting.md"))
	must(t, err)
	_, block, _ := strings.Cut(string(manual), "```"+language)
	block, _, _ = strings.Cut(block, "```")
	return block
}

// StartService starts a server with the flags of the manual's systemd unit, but a port and a folder of the test's.
func StartService(t testing.TB, moreFlags ...string) *Server {
	t.Helper()
	line := regexp.MustCompile(`ExecStart=\S+ --listen (\S+) --data \S+(.*)`).FindStringSubmatch(manualBlock(t, "ini"))
	if line == nil || !strings.Contains(manualBlock(t, "nginx"), "server "+line[1]+" ") {
		t.Fatalf("the manual's nginx does not lead to where its service listens: %q", line)
	}
	return StartServer(t, append(strings.Fields(line[2]), moreFlags...)...)
}

// StartNginx runs the manual's nginx.conf in front of servers, with only its ports and paths changed, and
// returns its base URL. Until the test ends, this process trusts its certificate.
func StartNginx(t testing.TB, nodes ...*Server) string {
	t.Helper()
	program, config, dir := Need(t, "nginx", "nginx"), manualBlock(t, "nginx"), t.TempDir()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	var upstream, paths string
	for _, node := range nodes {
		upstream += "server " + strings.TrimPrefix(node.URL, "http://") + " max_fails=0;\n"
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		paths += kind + "_temp_path temp;\n"
	}
	for theirs, ours := range map[string]string{
		"server 127.0.0.1:8080 max_fails=0;": upstream, "listen 443": "listen " + free.Addr().String(),
		"/etc/ssl/ironstep": dir, "/run/nginx.pid": "pid", "http {": "http { access_log off;\n" + paths,
	} {
		if !strings.Contains(config, theirs) {
			t.Fatalf("the manual's configuration no longer has %s", theirs)
		}
		config = strings.ReplaceAll(config, theirs, ours)
	}
	certify(t, dir)
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := start(t, nil, program, "-p", dir, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; master_process off;")
	Await(t, "nginx to listen", func() bool {
		if log := nginx.log.String(); strings.Contains(log, "[emerg]") {
			t.Fatal(log)
		}
		conn, err := net.Dial("tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	})
	return "https://" + free.Addr().String()
}

// certify puts a certificate for loopback and its key in a folder.
func certify(t testing.TB, dir string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	must(t, os.WriteFile(filepath.Join(dir, "cert.pem"), certificate, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600))

	roots, usual := x509.NewCertPool(), http.DefaultTransport
	roots.AppendCertsFromPEM(certificate)
	http.DefaultTransport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	t.Cleanup(func() { http.DefaultTransport = usual })
}
