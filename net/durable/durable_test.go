package durable

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAWriteReplacesTheFileAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path, blocked := filepath.Join(dir, "file"), filepath.Join(dir, "folder")
	for _, text := range []string{"the first", "second"} {
		if err := WriteFile(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if os.MkdirAll(filepath.Join(blocked, "full"), 0o700) != nil || WriteFile(blocked, nil) == nil {
		t.Error("a folder was replaced")
	}
	text, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); string(text) != "second" || len(left) != 2 {
		t.Errorf("the file has %q, among %v", text, left)
	}
}
