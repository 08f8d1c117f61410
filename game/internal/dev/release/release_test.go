package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLicencesAreCollectedAndNoneMayBeMissing(t *testing.T) {
	module, bare := t.TempDir(), t.TempDir()
	for name, text := range map[string]string{"LICENSE": "the terms", "NOTICE.md": "the credits", "license_test.go": "some code"} {
		if err := os.WriteFile(filepath.Join(module, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := licences(map[string][]string{"library": {module, bare, module}})
	if text := string(data); strings.Count(text, "the terms") != 1 || !strings.Contains(text, "the credits") || strings.Contains(text, "some code") {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := licences(map[string][]string{"library": {module}, "stray": {bare}}); err == nil || !strings.Contains(err.Error(), "stray") {
		t.Errorf("a work with no licence gave %v", err)
	}
}

func TestABadRequestWritesNothing(t *testing.T) {
	for _, c := range []struct{ version, platform, cause string }{{"1.0", "linux-mips", "linux-mips"}, {"../1", web, "../1"}} {
		r := release{version: c.version, out: filepath.Join(t.TempDir(), "dist")}
		if err := r.run([]string{c.platform}); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%+v gave %v", c, err)
		}
		if _, err := os.Stat(r.out); err == nil {
			t.Errorf("%+v made its folder", c)
		}
	}
}
