// Bundle compiles the client to wasm and packs it with the page into one zip file: the one that the
// server embeds, or with -static one to unpack on any file host. It runs in the module's root, and
// imports nothing of ours.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	var s site
	out := flag.String("out", "web/dist/site.zip", "the `file` to write")
	ldflags := flag.String("ldflags", "", "`flags` for the wasm's linker")
	flag.BoolVar(&s.Static, "static", false, "pack for a plain file host: single player only")
	flag.IntVar(&s.brotli, "brotli", 0, "brotli `quality`, 1 to 11; 0 packs with fast gzip alone")
	flag.Parse()
	if err := run(&s, *out, *ldflags); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func run(s *site, out, ldflags string) error {
	dir, err := os.MkdirTemp("", "ironstep-bundle")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	program, err := compile(dir, ldflags)
	if err != nil {
		return err
	}
	archive, err := s.pack("web/page", program, []string{"assets/fonts/NotoSansSC.otf"})
	if err != nil {
		return err
	}
	// A rename, so that a build running beside this one never embeds half a file.
	if err := os.WriteFile(out+".new", archive, 0o644); err != nil {
		return err
	}
	return os.Rename(out+".new", out)
}
