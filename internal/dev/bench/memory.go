package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var highWaterMark = regexp.MustCompile(`(?s)^Name:\s+terraform-provi.*VmHWM:\s+(\d+) kB`)

// peakMemory is the most resident memory that a plugin has held. It reads
// /proc, since the usage that a parent is given mixes tofu with its plugins.
type peakMemory struct {
	mutex     sync.Mutex
	kilobytes int
}

// watch follows the children of a process until it ends.
func (p *peakMemory) watch(pid int) {
	go func() {
		for ; ; time.Sleep(25 * time.Millisecond) {
			threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
			if len(threads) == 0 {
				return
			}
			for _, thread := range threads {
				children, _ := os.ReadFile(thread) // A thread may end at any time.
				for child := range strings.FieldsSeq(string(children)) {
					p.record(child)
				}
			}
		}
	}()
}

func (p *peakMemory) record(pid string) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	if match := highWaterMark.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.Atoi(string(match[1]))
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.kilobytes = max(p.kilobytes, kilobytes)
	}
}

// megabytes is zero where nothing could be read.
func (p *peakMemory) megabytes() float64 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return float64(p.kilobytes) * 1024 / 1e6
}
