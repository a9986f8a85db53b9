package tools

import (
	"fmt"
	"os"
	"path/filepath"
)

// Checkout returns the nearest folder with a go.mod, from the working directory up.
func Checkout() (string, error) {
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no go.mod in %s or above it", start)
		}
	}
}

// UpstreamSchemas returns the folder of a checkout into which upstream's schemas are fetched.
func UpstreamSchemas(checkout string) string { return filepath.Join(checkout, ".tools", "upstream") }
