package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"ironstep/server/internal/dev/postgres"
)

const patience = 3 * time.Minute

var errNoNginx = errors.New("nginx is missing: install Debian's nginx")

// setUp describes a rig.
type setUp struct {
	root    string // of the module
	program string
	listen  string   // nginx's address, or empty for any
	flags   []string // for each node
	durable bool     // PostgreSQL waits for the disk
}

// rig is a cluster on loopback.
type rig struct {
	setUp
	dir      string
	postgres *postgres.Server
	nodes    []*node
	nginx    *exec.Cmd // nil until balance
}

func newRig(s setUp) (_ *rig, err error) {
	if _, err := nginxProgram(); err != nil {
		return nil, err
	}
	r := &rig{setUp: s}
	if r.listen, err = freeAddress(cmp.Or(s.listen, "127.0.0.1:0")); err != nil {
		return nil, err
	}
	if r.postgres, err = postgres.New(s.durable); err != nil {
		return nil, err
	}
	if r.dir, err = os.MkdirTemp("", "ironstep-cluster"); err == nil {
		err = r.postgres.Exec("CREATE DATABASE ironstep")
	}
	if err != nil {
		r.remove()
		return nil, err
	}
	return r, nil
}

func (r *rig) url() string         { return "http://" + r.listen }
func (r *rig) databaseURL() string { return r.postgres.URL("ironstep") }

func (r *rig) remove() {
	for _, n := range r.nodes {
		n.end(syscall.SIGKILL)
	}
	if r.nginx != nil {
		_ = r.nginx.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = r.nginx.Wait()
	}
	r.postgres.Remove()
	_ = os.RemoveAll(r.dir) // it is only a temporary folder
}

func freeAddress(address string) (string, error) {
	free, err := net.Listen("tcp", address)
	if err != nil {
		return "", err
	}
	return free.Addr().String(), free.Close()
}

// spawn starts a program whose output goes to the end of a file, and that gets a signal when this one ends.
func spawn(log string, last syscall.Signal, program string, args ...string) (*exec.Cmd, error) {
	const ownerOnly = 0o600
	file, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, ownerOnly)
	if err != nil {
		return nil, err
	}
	process := exec.Command(program, args...)
	process.Stdout, process.Stderr, process.SysProcAttr = file, file, &syscall.SysProcAttr{Pdeathsig: last, Setpgid: true}
	return process, errors.Join(process.Start(), file.Close())
}

// awaitReady polls a server until it is ready, or has given up.
func awaitReady(base, log string, gaveUp func() bool) error {
	client := &http.Client{Timeout: time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) && !gaveUp(); time.Sleep(50 * time.Millisecond) {
		if response, err := client.Get(base + "/readyz"); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return nil
		}
	}
	said, _ := os.ReadFile(log) // it only adds to the message
	return fmt.Errorf("%s is not ready:\n%s", base, said)
}

// node is an ironstep-server.
type node struct {
	address, metrics, data, log string
	program                     string
	args                        []string

	process  *exec.Cmd
	exited   chan struct{}
	exitedAt atomic.Pointer[time.Time] // nil while it runs
}

// addNode starts a node. It has an address of its own, where no outgoing connection takes its port while it is down.
func (r *rig) addNode(databaseURL string) (err error) {
	name, host := fmt.Sprint("node", len(r.nodes)+1), fmt.Sprintf("127.0.0.%d:0", len(r.nodes)+2)
	n := &node{data: filepath.Join(r.dir, name), log: filepath.Join(r.dir, name+".log"), program: r.program}
	for err == nil && n.address == n.metrics {
		if n.address, err = freeAddress(host); err == nil {
			n.metrics, err = freeAddress(host)
		}
	}
	if err != nil {
		return err
	}
	n.args = append([]string{
		"--listen", n.address, "--metrics-listen", n.metrics, "--data", n.data, "--database", databaseURL,
		"--trusted-proxies", "127.0.0.1", "--max-per-address", "0",
	}, r.flags...)
	r.nodes = append(r.nodes, n)
	return n.start()
}

func (n *node) url() string { return "http://" + n.address }

func (n *node) String() string {
	return fmt.Sprintf("%s  pid %d  metrics http://%s/metrics  log %s", n.url(), n.process.Process.Pid, n.metrics, n.log)
}

func (n *node) start() error {
	process, err := spawn(n.log, syscall.SIGKILL, n.program, n.args...)
	if err != nil {
		return err
	}
	exited := make(chan struct{})
	n.process, n.exited = process, exited
	n.exitedAt.Store(nil)
	go func() {
		_ = process.Wait() // its ProcessState has the outcome
		n.exitedAt.Store(new(time.Now()))
		close(exited)
	}()
	return awaitReady(n.url(), n.log, func() bool { return n.exitedAt.Load() != nil })
}

// end sends a signal, and waits for the node to exit.
func (n *node) end(signal syscall.Signal) {
	if n.process != nil {
		_ = n.process.Process.Signal(signal) // it may have ended already
		<-n.exited
	}
}
