package dbtest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const startTime = time.Minute

// cluster is the test program's PostgreSQL.
var cluster struct {
	sync.Mutex
	dir, url  string
	server    *exec.Cmd
	databases int
}

// PostgresURL makes an empty database, and returns its URL. Without Debian's postgresql package it skips the
// test, or fails it if CI is set.
func PostgresURL(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	switch {
	case len(found) > 0:
	case os.Getenv("CI") != "":
		t.Fatal("PostgreSQL is missing: install Debian's postgresql")
	default:
		t.Skip("PostgreSQL is missing: install Debian's postgresql")
	}
	cluster.Lock()
	defer cluster.Unlock()
	if cluster.server == nil {
		if err := startCluster(filepath.Dir(found[len(found)-1])); err != nil {
			t.Fatal(err)
		}
	}
	cluster.databases++
	name := "test" + strconv.Itoa(cluster.databases)
	if err := execute(t.Context(), "CREATE DATABASE "+name); err != nil {
		log, _ := os.ReadFile(filepath.Join(cluster.dir, "log")) // it only adds to the message
		t.Fatalf("%v\n%s", err, log)
	}
	return cluster.url + name
}

// execute runs a statement once the server takes connections.
func execute(ctx context.Context, statement string) error {
	for deadline := time.Now().Add(startTime); ; time.Sleep(20 * time.Millisecond) {
		conn, err := pgx.Connect(ctx, cluster.url+"postgres")
		if err == nil {
			_, err = conn.Exec(ctx, statement)
			return errors.Join(err, conn.Close(ctx))
		}
		if time.Now().After(deadline) {
			return err
		}
	}
}

func startCluster(bin string) (err error) {
	if cluster.dir, err = os.MkdirTemp("", "ironstep-postgres"); err != nil {
		return err
	}
	process := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Getuid() == 0 { // PostgreSQL refuses to run as root
		if process.Credential, err = giveAway(cluster.dir); err != nil {
			return err
		}
	}
	command := func(name string, args ...string) *exec.Cmd {
		c := exec.Command(filepath.Join(bin, name), append(args, "-D", "data")...)
		c.Dir, c.SysProcAttr = cluster.dir, process
		return c
	}
	if out, err := command("initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", "--locale=C").CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	cluster.url = "postgres://test@" + free.Addr().String() + "/"
	log, err := os.Create(filepath.Join(cluster.dir, "log"))
	if err = errors.Join(err, free.Close()); err != nil {
		return err
	}
	server := command("postgres", "-F", "-h", "127.0.0.1", "-k", "", "-p", strconv.Itoa(free.Addr().(*net.TCPAddr).Port))
	server.Stderr = log
	if err = server.Start(); err == nil {
		cluster.server = server
	}
	return errors.Join(err, log.Close())
}

// giveAway makes a folder that of the user whom the package has made for PostgreSQL.
func giveAway(dir string) (*syscall.Credential, error) {
	owner, err := user.Lookup("postgres")
	if err != nil {
		return nil, err
	}
	uid, _ := strconv.Atoi(owner.Uid) // on Linux both are numbers
	gid, _ := strconv.Atoi(owner.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, os.Chown(dir, uid, gid)
}

func stopCluster() {
	if cluster.server != nil {
		_ = cluster.server.Process.Signal(syscall.SIGQUIT) // its data is of no use now
		_ = cluster.server.Wait()
	}
	_ = os.RemoveAll(cluster.dir) // an empty name is no error
}
