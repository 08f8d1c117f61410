// Cluster runs three nodes, the manual's nginx and a PostgreSQL on loopback, until it is interrupted. It keeps
// nothing. Its tests put the same set-up through faults. It may import dev/postgres.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

const (
	nodeCount = 3
	// downTime lets whoever has killed a node watch the others take over.
	downTime = 15 * time.Second
)

func main() {
	program := flag.String("server", "bin/ironstep-server", "the server's `file`; any arguments are its further flags")
	listen := flag.String("listen", "127.0.0.1:8080", "nginx's `address`")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, setUp{root: ".", program: *program, listen: *listen, flags: flag.Args(), durable: true}); err != nil {
		fmt.Fprintln(os.Stderr, "cluster:", err)
		defer os.Exit(1)
	}
}

func run(ctx context.Context, s setUp) (err error) {
	if s.program, err = filepath.Abs(s.program); err != nil {
		return err
	}
	r, err := newRig(s)
	if err != nil {
		return err
	}
	defer r.remove()
	for range nodeCount {
		if err := r.addNode(r.databaseURL()); err != nil {
			return err
		}
	}
	if err := r.balance(); err != nil {
		return err
	}
	fmt.Printf("Ironstep is at %s/\nPostgreSQL is at %s\n", r.url(), r.databaseURL())
	for _, n := range r.nodes {
		fmt.Println(n)
	}
	fmt.Printf("Kill or stop a node by its pid: it starts again after %v. Ctrl-C ends all, and deletes their data.\n", downTime)
	for ctx.Err() == nil {
		time.Sleep(200 * time.Millisecond)
		for _, n := range r.nodes {
			if at := n.exitedAt.Load(); at != nil && time.Since(*at) > downTime {
				err = errors.Join(err, n.start())
				fmt.Println(n)
			}
		}
	}
	return err
}
