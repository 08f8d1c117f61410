package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

func nginxProgram() (string, error) {
	for _, name := range []string{"nginx", "/usr/sbin/nginx"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoNginx
}

// nginxConfig returns the manual's configuration for a cluster, with the rig's addresses and paths, and no TLS.
func (r *rig) nginxConfig() (string, error) {
	manual, err := os.ReadFile(filepath.Join(r.root, "docs", "hosting.md"))
	if err != nil {
		return "", err
	}
	_, config, _ := strings.Cut(string(manual), "\n## Several nodes")
	_, config, _ = strings.Cut(config, "```nginx")
	config, _, _ = strings.Cut(config, "```")
	var upstream, paths string
	for _, n := range r.nodes {
		upstream += "server " + n.address + " $1\n"
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		paths += kind + "_temp_path temp;\n"
	}
	for theirs, ours := range map[string]string{
		`(?:\s*server 10\.\S+ (.*))+`: upstream, `listen 443 ssl;\s+(ssl_.*\s+)+`: "listen " + r.listen + ";",
		`user www-data`: "user root", `/run/nginx.pid`: "pid", `http \{`: "http { access_log off;\n" + paths,
	} {
		pattern := regexp.MustCompile(theirs)
		if !pattern.MatchString(config) {
			return "", fmt.Errorf("the manual's configuration no longer has %s", theirs)
		}
		config = pattern.ReplaceAllString(config, ours)
	}
	return config, nil
}

// balance starts nginx in front of the nodes, or has it take up those that have been added.
func (r *rig) balance() error {
	const ownerOnly = 0o600
	config, err := r.nginxConfig()
	if err == nil {
		err = os.WriteFile(filepath.Join(r.dir, "nginx.conf"), []byte(config), ownerOnly)
	}
	if err != nil {
		return err
	}
	if r.nginx != nil {
		return r.nginx.Process.Signal(syscall.SIGHUP)
	}
	program, _ := nginxProgram() // newRig has found it
	log := filepath.Join(r.dir, "nginx.log")
	nginx, err := spawn(log, syscall.SIGTERM, program, "-p", r.dir, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;")
	if err != nil {
		return err
	}
	r.nginx = nginx
	return awaitReady(r.url(), log, func() bool {
		said, _ := os.ReadFile(log) // it may be empty yet
		return strings.Contains(string(said), "[emerg]")
	})
}
