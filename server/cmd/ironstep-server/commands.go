//go:build !js

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/database"
	"ironstep/server/internal/store"
)

// command is something that an operator does to a data folder or a cluster's database, whether or not its server is running.
type command struct {
	name, operands, about string
	least, most           int // operands
	// run returns what to print.
	run func(ctx context.Context, f folder, operands []string) (string, error)
}

// folder is a server's data.
type folder struct {
	path   string
	shared bool // db is a cluster's, and has the records too
	db     *database.DB
	people *community.Community
}

func commands() []command {
	return []command{
		{"ban", "PLAYER [REASON]", "bar a player, who is named by their id or name", 1, 2, ban},
		{"unban", "PLAYER", "lift a ban, and let a player who was renamed choose again", 1, 1, unban},
		{"bans", "", "list the bans", 0, 0, listBans},
		{"rename", "PLAYER NAME", "give a player a name that they cannot change", 2, 2, rename},
		{"files", "", "list the shared maps, mods and missions", 0, 0, listFiles},
		{"remove", "player|match|cup|file ID", "delete a player's data, a match and its record, a cup, or a shared file", 2, 2, remove},
		{"backup", "FOLDER", "copy the database and the finished records to a new folder", 1, 1, backUp},
		{"move", "", "copy a stopped single server's --data into the PostgreSQL at --database", 0, 0, move},
	}
}

func commandHelp() string {
	var help strings.Builder
	for _, c := range commands() {
		_, _ = fmt.Fprintf(&help, "  %-33s%s\n", c.name+" "+c.operands, c.about)
	}
	return help.String()
}

// runCommand carries out the command in args, which may have --data and --database anywhere.
func runCommand(ctx context.Context, data, url string, args []string, stdout io.Writer) error {
	i := slices.IndexFunc(commands(), func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return fmt.Errorf("there is no command %q; see --help", args[0])
	}
	c := commands()[i]
	usage := strings.TrimSpace("ironstep-server " + c.name + " [--data DIR] [--database URL] " + c.operands)
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&data, "data", data, "")
	flags.StringVar(&url, "database", url, "")
	var operands []string
	err := flags.Parse(args[1:])
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		operands = append(operands, flags.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = fmt.Fprintf(stdout, "Usage: %s\n\nTo %s.\n", usage, c.about)
		return err
	case err != nil:
		return fmt.Errorf("%w; usage: %s", err, usage)
	case len(operands) < c.least || len(operands) > c.most:
		return fmt.Errorf("usage: %s, with quotes round anything that has a space", usage)
	}
	db, err := openExisting(data, url)
	if err != nil {
		return err
	}
	said, err := c.run(ctx, folder{data, url != "", db, community.New(community.Config{DB: db})}, operands)
	if err = errors.Join(err, db.Close()); err == nil {
		_, err = fmt.Fprintln(stdout, said)
	}
	return err
}

func openExisting(data, url string) (*database.DB, error) {
	if url != "" {
		return openPostgres(url)
	}
	// Opening would make a database, which in the wrong folder would only hide the mistake.
	if _, err := os.Stat(filepath.Join(data, database.FileName)); err != nil {
		return nil, fmt.Errorf("no server has run in this folder; name its own with --data, or a cluster's --database: %w", err)
	}
	return database.OpenFolder(data), nil
}

func describe(p ws.Player) string { return fmt.Sprintf("%q (%s)", p.Name, p.ID) }

func ban(ctx context.Context, f folder, operands []string) (string, error) {
	p, err := f.people.Ban(ctx, operands[0], strings.Join(operands[1:], ""))
	return "Banned " + describe(p) + ".", err
}

func unban(ctx context.Context, f folder, operands []string) (string, error) {
	id, err := f.people.Unban(ctx, operands[0])
	return "Lifted what was laid on " + id + ".", err
}

func listBans(ctx context.Context, f folder, _ []string) (string, error) {
	bans, err := f.people.Bans(ctx)
	if len(bans) == 0 {
		return "Nobody is banned.", err
	}
	lines := make([]string, len(bans))
	for i, b := range bans {
		lines[i] = fmt.Sprintf("%s  %s  %q  %s", b.ID, time.Unix(b.Since, 0).UTC().Format(time.DateOnly), b.Name, b.Reason)
	}
	return strings.Join(lines, "\n"), err
}

func rename(ctx context.Context, f folder, operands []string) (string, error) {
	p, err := f.people.Rename(ctx, operands[0], operands[1])
	return "Renamed " + describe(p) + ".", err
}

func remove(ctx context.Context, f folder, operands []string) (string, error) {
	switch operands[0] {
	case "player":
		p, err := f.people.RemovePlayer(ctx, operands[1])
		return "Removed " + describe(p) + ".", err
	case "cup":
		return removeCup(ctx, f, operands[1])
	case "match":
		return removeMatch(ctx, f, operands[1])
	case "file":
		return removeFile(ctx, f, operands[1])
	}
	return "", fmt.Errorf("what is removed is a player, a match, a cup or a file, and not %.40q", operands[0])
}

// removeCup takes a cup's id or its link.
func removeCup(ctx context.Context, f folder, typed string) (string, error) {
	if link, err := ws.ParseCupLink(typed); err == nil {
		typed = link.ID
	}
	title, err := cups.New(f.db, f.people, slog.Default()).Remove(ctx, typed)
	return fmt.Sprintf("Removed the cup %q. Its matches stay.", title), err
}

// removeMatch takes a match's id or its link.
func removeMatch(ctx context.Context, f folder, typed string) (string, error) {
	link, err := ws.ParseMatchLink(typed)
	if err != nil {
		if link.ID, err = record.ParseID(typed); err != nil {
			return "", err
		}
	}
	if err := f.people.RemoveMatch(ctx, link.ID); err != nil {
		return "", err
	}
	said := "Removed the match " + record.FormatID(link.ID) + "."
	if f.shared {
		return said, store.RemoveShared(ctx, f.db, link.ID)
	}
	return said, store.RemoveRecord(f.path, link.ID)
}

// backUp copies the database first. A match that ends meanwhile is then counted from its record, if the copy is used.
func backUp(ctx context.Context, f folder, operands []string) (string, error) {
	const ownerOnly = 0o700
	if f.shared {
		return "", errors.New("a cluster's database has all its data, and is backed up with pg_dump")
	}
	to := operands[0]
	if err := os.MkdirAll(to, ownerOnly); err != nil {
		return "", err
	}
	if entries, err := os.ReadDir(to); err != nil || len(entries) > 0 {
		return "", errors.Join(fmt.Errorf("%s is not a new or empty folder", to), err)
	}
	if err := f.db.BackUp(ctx, filepath.Join(to, database.FileName)); err != nil {
		return "", err
	}
	count, err := store.CopyRecords(f.path, to)
	return fmt.Sprintf("Copied the database and %d records. To use them, start a server with --data %s", count, to), err
}
