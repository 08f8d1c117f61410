package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

const progressEvery = 200 * time.Millisecond

// console is where a command's result, progress and errors go. It is not safe for concurrent use.
type console struct {
	out, log io.Writer
	json     bool
	terminal bool // log is one, and so shows progress

	reported     bool
	showing      bool // a line of progress is on the terminal
	nextProgress time.Time
}

func newConsole(out io.Writer, log *os.File) *console {
	info, err := log.Stat()
	return &console{
		out: out, log: log,
		terminal:     err == nil && info.Mode()&os.ModeCharDevice != 0,
		nextProgress: time.Now().Add(progressEvery),
	}
}

// report prints a command's result: with --json the object, and otherwise the text.
func (c *console) report(object any, text string) error {
	c.clearProgress()
	c.reported = true
	if c.json {
		return json.NewEncoder(c.out).Encode(object)
	}
	_, err := fmt.Fprintln(c.out, strings.TrimRight(text, "\n"))
	return err
}

// progress shows how far a long run has come. It may be called at any rate.
func (c *console) progress(format string, args ...any) {
	if c.terminal && time.Now().After(c.nextProgress) {
		c.showing, c.nextProgress = true, time.Now().Add(progressEvery)
		c.logf("\r"+format+"\x1b[K", args...)
	}
}

func (c *console) clearProgress() {
	if c.showing {
		c.showing = false
		c.logf("\r\x1b[K")
	}
}

// fail prints the error that ends a command. With --json, standard output still gets its one object.
func (c *console) fail(err error) {
	c.clearProgress()
	c.logf("ironstep-lab: %s\n", strings.TrimRight(err.Error(), "\n"))
	if c.json && !c.reported {
		_ = c.report(map[string]string{"error": err.Error()}, "") // the exit status tells of the failure anyway
	}
}

func (c *console) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format, args...) // there is nowhere else to complain
}

// hexHash writes a world's hash as the lab's JSON has it.
func hexHash(hash uint64) string { return fmt.Sprintf("%016x", hash) }
