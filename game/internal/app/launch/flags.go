package launch

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"ironstep/game/internal/session"
)

// DefaultServer is where the desktop looks for rooms until it is told of another.
const DefaultServer = "http://127.0.0.1:8080"

const minWindow, maxWindow = 320, 8192

// FromArgs reads a command line, whose flags may stand on either side of a link
// or a record. For --help and --version it writes to out and returns flag.ErrHelp.
func FromArgs(args []string, version string, out io.Writer) (Options, error) {
	o := Options{Width: 1280, Height: 720}
	flags := flag.NewFlagSet("ironstep", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, p := range parameters() {
		flags.Func(p.name, p.usage, func(value string) error { return o.set(p.name, value) })
	}
	flags.Func("server", "the server's base `URL` (default: the last one used, or "+DefaultServer+")", func(value string) (err error) {
		o.Server, err = session.ParseServer(value)
		return err
	})
	flags.Func("window", "the window's `size` (default 1280x720)", o.setWindow)
	flags.StringVar(&o.DataDir, "data", "", "the `folder` for settings and seats (default: ironstep in the user's configuration folder)")
	flags.BoolVar(&o.Probe, "probe", false, "answer the queries status, hash TICK and layout, one a line on standard input")
	showVersion := flags.Bool("version", false, "print the version")

	var words []string
	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		words = append(words, flags.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprint(out, "Usage: ironstep [flags] [LINK | FILE]\n\nA room's link or code, a match's or a shared file's link, or the path of a record, a map or a mod, opens directly.\n\n")
		flags.SetOutput(out)
		flags.PrintDefaults()
	case err != nil:
	case *showVersion:
		_, _ = fmt.Fprintln(out, "ironstep", version)
		err = flag.ErrHelp
	case len(words) > 1:
		err = fmt.Errorf("one link or record is expected, and %d were given", len(words))
	case len(words) == 1:
		err = o.open(words[0])
	}
	return o, err
}

func (o *Options) open(word string) error {
	_, missing := os.Stat(word)
	if missing == nil {
		o.Mode, o.File = Record, word
		return nil
	}
	if err := o.join(word); err != nil {
		return fmt.Errorf("%w; nor is it a record: %w", err, missing)
	}
	return nil
}

func (o *Options) setWindow(value string) error {
	_, err := fmt.Sscanf(strings.ToLower(value), "%dx%d", &o.Width, &o.Height)
	if err != nil || min(o.Width, o.Height) < minWindow || max(o.Width, o.Height) > maxWindow {
		return fmt.Errorf("a size looks like 1280x720, with sides from %d to %d", minWindow, maxWindow)
	}
	return nil
}
