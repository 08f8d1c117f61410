// Command ironstep-lab is Ironstep without a screen: bot matches, scenarios, and
// checks of the files that people write. Each subcommand is one file and one line
// in commands. It builds for js/wasm too, and never links Ebitengine.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// version is set by the Makefile.
var version = "dev"

// command is one subcommand.
type command struct {
	name    string
	files   []string // how the usage line names its arguments; it takes that many, less any in brackets
	summary string
	// setup declares the command's flags, and returns what runs once they are parsed.
	setup func(flags *flag.FlagSet) action
}

// action does a command's work, and ends with one c.report unless it fails. It
// stops soon after ctx does.
type action func(ctx context.Context, c *console, files []string) error

func commands() []command {
	return []command{
		{"match", nil, "Play a match between bots, at full speed.", setupMatch},
		{"verify", []string{"FILE"}, "Replay a record against its hashes.", setupVerify},
		{"diff", []string{"REPORT"}, "Name the first entity and field that differ in a desync report.", setupDiff},
		{"tournament", nil, "Play many seeded matches between bots, and sum them up.", setupTournament},
		{"exploit", nil, "Search the scripted player's parameters for what beats a bot.", setupExploit},
		{"counters", nil, "Play every pair of armed units at equal cost.", setupCounters},
		{"scenario", []string{"FILE"}, "Run a scenario, and list what is left.", setupScenario},
		{"mission", []string{"[ID|FILE]"}, "List the built-in missions, or play one.", setupMission},
		{"check", []string{"FILE"}, "Lint a map, rules, mission or scenario file.", setupCheck},
		{"load", nil, "Play matches on a server, and measure how it keeps up.", setupLoad},
		{"map", nil, "List the built-in maps, or write one or a random map as a file.", setupMap},
		{"rules", nil, "Write the standard rules as a file, or list their units.", setupRules},
	}
}

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(run(ctx, newConsole(os.Stdout, os.Stderr), os.Args[1:]))
}

// run returns the exit status: 0, 1 for a failure, or 2 for a mistake in the command line.
func run(ctx context.Context, c *console, args []string) int {
	c.json = slices.Contains(args, "--json") || slices.Contains(args, "-json")
	err := dispatch(ctx, c, args)
	if err == nil {
		return 0
	}
	c.fail(err)
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}

func dispatch(ctx context.Context, c *console, args []string) error {
	var cmd command
	var act action
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&c.json, "json", c.json, "print one JSON object and nothing else")
	showVersion := flags.Bool("version", false, "print the version")

	// Flags may stand anywhere, so parsing resumes after each other word.
	var files []string
	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		word := flags.Arg(0)
		if act != nil {
			files = append(files, word)
			continue
		}
		if word == "help" {
			return dispatch(ctx, c, append(flags.Args()[1:], "--help"))
		}
		i := slices.IndexFunc(commands(), func(cmd command) bool { return cmd.name == word })
		if i < 0 {
			return usagef("there is no command %q; see ironstep-lab --help", word)
		}
		cmd = commands()[i]
		act = cmd.setup(flags)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		text := usage(cmd, flags)
		return c.report(map[string]string{"usage": text}, text)
	case err != nil:
		return usagef("%w; see %s --help", err, strings.TrimSpace("ironstep-lab "+cmd.name))
	case *showVersion:
		return c.report(map[string]string{"version": version}, "ironstep-lab "+version)
	case act == nil:
		return usagef("a command is needed\n\n%s", usage(cmd, flags))
	case len(files) > len(cmd.files) || len(files) < len(cmd.files) && !strings.HasPrefix(cmd.files[len(files)], "["):
		return usagef("usage: %s", cmd.synopsis())
	}
	return act(ctx, c, files)
}

func (cmd command) synopsis() string {
	return strings.Join(slices.Concat([]string{"ironstep-lab", cmd.name}, cmd.files, []string{"[flags]"}), " ")
}

// usage returns the help for a command, or for the zero command that of the whole program.
func usage(cmd command, flags *flag.FlagSet) string {
	var b strings.Builder
	if cmd.setup == nil {
		b.WriteString("Usage: ironstep-lab COMMAND [FILE] [flags]\n\nCommands (each has --help):\n")
		for _, cmd := range commands() {
			fmt.Fprintf(&b, "  %-12s%s\n", cmd.name, cmd.summary)
		}
	} else {
		fmt.Fprintf(&b, "Usage: %s\n\n%s\n", cmd.synopsis(), cmd.summary)
	}
	b.WriteString("\nFlags:\n")
	flags.VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "false"}, f.DefValue) && f.Name != "json" {
			text += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(&b, "  --%-20s%s\n", f.Name+" "+value, text)
	})
	return b.String()
}
