package tools

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// installFromRelease installs from a release that is laid out as OpenTofu's and
// Terraform's are: a zip for each platform, and one list of their checksums.
func installFromRelease(ctx context.Context, prefix, name string, src source) error {
	folder := src.release + src.version + "/"
	stem := name + "_" + src.version + "_"
	archiveName := stem + Platform + ".zip"

	sums, err := download(ctx, folder+stem+"SHA256SUMS")
	if err != nil {
		return err
	}
	archive, err := download(ctx, folder+archiveName)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("%x  %s", sha256.Sum256(archive), archiveName)
	if !slices.Contains(strings.Split(string(sums), "\n"), line) {
		return fmt.Errorf("%s does not match its published checksum", folder+archiveName)
	}

	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return fmt.Errorf("%s: %w", archiveName, err)
	}
	program, err := fs.ReadFile(files, Executable(name))
	if err != nil {
		return fmt.Errorf("%s: %w", archiveName, err)
	}
	bin := filepath.Join(prefix, "bin")
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(bin, Executable(name)), program, 0o755)
}

func download(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
