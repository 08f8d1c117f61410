//go:build !js

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"ironstep/server/internal/database/dbtest"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.Cleanup(dbtest.Exit))
}

func TestMistakesOnTheCommandLineAreNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"--port 80":                        "-port",
		"serve":                            `"serve"`,
		"--max-rooms -1":                   "--max-rooms",
		"--max-connections 0":              "--max-connections",
		"--max-spectators -1":              "--max-spectators",
		"--abandon-after 0":                "--abandon-after",
		"--idle-timeout 0":                 "--idle-timeout",
		"--trusted-proxies nginx":          `"nginx"`,
		"--advertise http://10.0.0.2:8080": "--database",
		"--database ironstep.db --listen 127.0.0.1:0": "postgres://",
		"move":                                "--d",
		"--listen 8080":                       "--listen",
		"--listen 127.0.0.1:0 --data " + file: "--data",
	} {
		var out strings.Builder
		err := run(t.Context(), append([]string{"--data", t.TempDir()}, strings.Fields(args)...), &out, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: printed %q, and failed with %v", args, &out, err)
		}
	}
}

func TestTheManualHasEveryFlag(t *testing.T) {
	var help strings.Builder
	if err := run(t.Context(), []string{"--help"}, &help, io.Discard); err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../../docs/hosting.md")
	flags := regexp.MustCompile(`(?m)^  (-[a-z-]+)`).FindAllStringSubmatch(help.String(), -1)
	if err != nil || len(flags) == 0 {
		t.Fatalf("%d flags, %v", len(flags), err)
	}
	for _, flag := range flags {
		if !strings.Contains(string(manual), "`-"+flag[1]) {
			t.Errorf("docs/hosting.md lacks -%s", flag[1])
		}
	}
}

func TestItServesExpiresAndStops(t *testing.T) {
	data := t.TempDir()
	old := filepath.Join(data, "finished", "OLD.ironstep")
	if os.MkdirAll(filepath.Dir(old), 0o700) != nil || os.WriteFile(old, nil, 0o600) != nil ||
		os.Chtimes(old, time.Time{}, time.Now().Add(-2*time.Hour)) != nil {
		t.Fatal("cannot make an old record")
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, writer := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, []string{"--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--data", data, "--max-record-age", "1h"}, writer, writer)
		_ = writer.Close()
	}()

	var urls []string
	lines := bufio.NewScanner(output)
	for len(urls) < 2 && lines.Scan() {
		urls = append(urls, regexp.MustCompile(`http://\S+`).FindAllString(lines.Text(), 1)...)
	}
	if len(urls) < 2 {
		t.Fatal(<-ended)
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for url, want := range map[string]string{urls[0]: "ironstep_rooms 0", urls[1] + "healthz": "ok"} {
		response, err := client.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); !strings.Contains(string(body), want) {
			t.Errorf("%s answered %q", url, body)
		}
	}
	stop()
	_, _ = io.Copy(io.Discard, output)
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(old); err == nil {
		t.Error("the old record is still there")
	}
}
