package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Ebitengine fills in its shaders with text/template, which can call any method by its name. The linker then keeps
// every exported method of the whole program, which is a twelfth of the download. No template in the client calls
// one, so the client is built with that one call taken out.
const anyMethod, noMethod = "ptr.MethodByName(fieldName)", "(reflect.Value{})"

// withoutTemplateMethods writes an overlay for `go build` into dir, and returns its path.
func withoutTemplateMethods(goroot, dir string) (overlay string, err error) {
	original, patched := filepath.Join(goroot, "src", "text", "template", "exec.go"), filepath.Join(dir, "exec.go")
	source, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	if bytes.Count(source, []byte(anyMethod)) != 1 {
		return "", fmt.Errorf("%s no longer has one %s: bring web/internal/bundle/methods.go up to this Go", original, anyMethod)
	}
	if err := os.WriteFile(patched, bytes.Replace(source, []byte(anyMethod), []byte(noMethod), 1), 0o600); err != nil {
		return "", err
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{original: patched}})
	if err != nil {
		return "", err
	}
	overlay = filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, text, 0o600)
}
