package harness

import (
	"os"
	"strings"
)

// A provider that runs in this process reads its variables, and a developer's
// KUBE_HOST or KUBE_TOKEN would win over the kubeconfig of a test.
func init() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			_ = os.Unsetenv(name) // The name is valid, since it is set.
		}
	}
}
