// Package postgres runs a throw-away PostgreSQL on loopback, from Debian's package, for tests and for trying a
// cluster. It imports nothing of ours.
package postgres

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
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

const startTime = time.Minute

// ErrMissing is the error of New on a machine that lacks the package.
var ErrMissing = errors.New("PostgreSQL is missing: install Debian's postgresql")

// Server is a PostgreSQL, which ends with this process at the latest.
type Server struct {
	Address string

	bin, dir string
	flags    []string
	owner    *syscall.Credential // or nil
	process  *exec.Cmd           // nil while it is stopped
}

// New starts a server with no data. Unless it is durable, it never waits for the disk.
func New(durable bool) (_ *Server, err error) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if len(found) == 0 {
		return nil, ErrMissing
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer func() { _ = free.Close() }() // if it is still open
	s := &Server{Address: free.Addr().String(), bin: filepath.Dir(found[len(found)-1])}
	s.flags = []string{"-h", "127.0.0.1", "-k", "", "-p", strconv.Itoa(free.Addr().(*net.TCPAddr).Port), "-c", "fsync=" + strconv.FormatBool(durable)}
	if s.dir, err = os.MkdirTemp("", "ironstep-postgres"); err != nil {
		return nil, err
	}
	if os.Getuid() == 0 { // PostgreSQL refuses to run as root
		s.owner, err = giveAway(s.dir)
	}
	if err == nil {
		err = s.initialise()
	}
	if err = errors.Join(err, free.Close()); err == nil {
		err = s.Start()
	}
	if err != nil {
		s.Remove()
		return nil, err
	}
	return s, nil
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

func (s *Server) command(name string, args ...string) *exec.Cmd {
	c := exec.Command(filepath.Join(s.bin, name), append([]string{"-D", "data"}, args...)...)
	c.Dir, c.SysProcAttr = s.dir, &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT, Credential: s.owner, Setpgid: true}
	return c
}

func (s *Server) initialise() error {
	if out, err := s.command("initdb", "--no-sync", "--auth=trust", "--username=ironstep", "--encoding=UTF8", "--locale=C").CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	return nil
}

// URL returns that of a database.
func (s *Server) URL(database string) string {
	return "postgres://ironstep@" + s.Address + "/" + database
}

// PID is that of the running server's first process.
func (s *Server) PID() int { return s.process.Process.Pid }

// Start starts a stopped server, and returns once it takes connections.
func (s *Server) Start() error {
	path := filepath.Join(s.dir, "log")
	log, err := os.Create(path)
	if err != nil {
		return err
	}
	process := s.command("postgres", s.flags...)
	process.Stderr = log
	if err := errors.Join(process.Start(), log.Close()); err != nil {
		return err
	}
	s.process = process
	for deadline := time.Now().Add(startTime); ; time.Sleep(20 * time.Millisecond) {
		if err = s.Exec("SELECT 1"); err == nil {
			return nil
		} else if time.Now().After(deadline) {
			said, _ := os.ReadFile(path) // it only adds to the message
			return fmt.Errorf("%w\n%s", err, said)
		}
	}
}

// Exec runs a statement outside any of our databases.
func (s *Server) Exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), startTime)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.URL("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// Stop ends the server as a crash would.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(syscall.SIGQUIT) // it may have ended already
		_ = s.process.Wait()
		s.process = nil
	}
}

// Remove stops the server, and deletes its data.
func (s *Server) Remove() {
	s.Stop()
	_ = os.RemoveAll(s.dir) // it is only a temporary folder
}
