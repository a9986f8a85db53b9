// Meter stands in for a plugin: it runs the program that BENCH_PLUGIN names, and
// adds that program's CPU time to the file BENCH_CPU, as a line. What a CLI's
// parent is told mixes the CLI with its plugins.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
)

func main() {
	cmd := exec.Command(os.Getenv("BENCH_PLUGIN"))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	file, err := os.OpenFile(os.Getenv("BENCH_CPU"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		log.Fatal(err)
	}
	_, err = fmt.Fprintln(file, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	if err := errors.Join(err, file.Close()); err != nil {
		log.Fatal(err)
	}
}
