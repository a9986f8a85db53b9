package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// target is the most that a figure should be. Its zero value is none.
type target struct{ bound float64 }

func atMost(bound float64) target { return target{bound} }

// report prints each figure as it comes.
type report struct {
	out         io.Writer
	met, missed int
}

func (r *report) heading(title string) {
	fmt.Fprintf(r.out, "\n%-52s %9s %9s %8s   %s\n", title, "result", "CPU", "ratio", "target")
}

func (r *report) note(text string) { fmt.Fprintln(r.out, "  "+text) }

// command prints a time and its ratio to another, which is what the target bounds.
func (r *report) command(label string, s, against sample, t target) {
	times := ratio(s.wall, against.wall)
	r.row(label, seconds(s.wall), seconds(s.cpu), fmt.Sprintf("%.2f×", times), r.judge(times, "%.3g×", t))
}

func (r *report) figure(label string, value float64, format string, t target) {
	r.row(label, fmt.Sprintf(format, value), "", "", r.judge(value, format, t))
}

func (r *report) row(label, result, cpu, times, verdict string) {
	fmt.Fprintln(r.out, strings.TrimRight(fmt.Sprintf("  %-50s %9s %9s %8s   %s", label, result, cpu, times, verdict), " "))
}

func (r *report) judge(value float64, format string, t target) string {
	if t.bound == 0 {
		return ""
	}
	text := "at most " + fmt.Sprintf(format, t.bound)
	if value > t.bound {
		r.missed++
		return text + ": MISSED"
	}
	r.met++
	return text + ": met"
}

func (r *report) summary() {
	fmt.Fprintf(r.out, "\n%d of %d targets met.\n", r.met, r.met+r.missed)
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func seconds(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return fmt.Sprintf("%.3f s", d.Seconds())
}
