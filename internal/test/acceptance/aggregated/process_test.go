package aggregated_test

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// process is a server that ends with the test.
type process struct {
	name, log string
	pid       int
	exited    chan struct{}
}

func startProcess(t *testing.T, dir, name string, args ...string) *process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, name), args...)
	p := &process{name: name, log: filepath.Join(dir, name+".log"), exited: make(chan struct{})}
	log, err := os.Create(p.log)
	check(t, err)
	defer log.Close()
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	// Nothing is inherited: etcd reads its flags from variables too, and both programs honour proxies.
	cmd.Env = []string{"ETCD_UNSUPPORTED_ARCH=" + runtime.GOARCH}
	check(t, cmd.Start())
	p.pid = cmd.Process.Pid
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // It is killed, or wantRunning reports its log.
	}()
	t.Cleanup(func() { <-p.exited })
	return p
}

func (p *process) wantRunning(t *testing.T) {
	t.Helper()
	select {
	case <-p.exited:
		t.Fatalf("%s has exited:\n%s", p.name, p.lastWords())
	default:
	}
}

func (p *process) lastWords() string {
	text, _ := os.ReadFile(p.log) // Without a log there is nothing to add to a failure.
	return string(text[max(0, len(text)-4000):])
}

// listeners returns the TCP addresses that a Linux process listens on, as /proc spells them.
func (p *process) listeners(t *testing.T) []string {
	t.Helper()
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.pid))
	check(t, err)
	owned := map[string]bool{}
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // One that has closed since is no listener.
		owned[target] = true
	}
	const address, state, inode, listening = 1, 3, 9, "0A"
	var addresses []string
	for _, table := range []string{"tcp", "tcp6"} {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/net/%s", p.pid, table)) // A kernel may lack IPv6.
		for line := range strings.Lines(string(text)) {
			if row := strings.Fields(line); len(row) > inode && row[state] == listening && owned["socket:["+row[inode]+"]"] {
				addresses = append(addresses, row[address])
			}
		}
	}
	return addresses
}

// freePorts returns distinct loopback ports that nothing listens on. They lie below those that the system
// hands out, one of which another test could get in the seconds that a server takes to start.
func freePorts(t *testing.T, count int) (ports []int) {
	t.Helper()
	const first, end = 20000, 32768
	for port := first + rand.IntN(10000); len(ports) < count; port++ {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
		if err == nil {
			check(t, listener.Close())
			ports = append(ports, port)
		} else if port >= end {
			t.Fatal(err)
		}
	}
	return ports
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
