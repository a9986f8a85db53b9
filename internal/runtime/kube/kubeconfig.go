package kube

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/homedir"
)

// base returns the connection that the single settings are laid over.
func (c Config) base() (*rest.Config, error) {
	if c.InCluster != nil && *c.InCluster {
		connection, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("in_cluster: %w", err)
		}
		return connection, nil
	}
	if paths := c.namedKubeconfigs(); len(paths) > 0 {
		for _, path := range paths {
			if _, err := os.Stat(path); err != nil {
				return nil, fmt.Errorf("reading the kubeconfig: %w", err)
			}
		}
		return c.load(paths)
	}
	if c.Host != "" && c.ConfigContext == "" {
		// An ambient kubeconfig's credentials are meant for another server.
		return &rest.Config{}, nil
	}
	return c.load(ambientKubeconfigs())
}

// namedKubeconfigs returns the files that were chosen for the provider. Each must exist.
func (c Config) namedKubeconfigs() []string {
	return firstPaths(
		append([]string{c.ConfigPath}, c.ConfigPaths...),
		[]string{os.Getenv("KUBE_CONFIG_PATH")},
		filepath.SplitList(os.Getenv("KUBE_CONFIG_PATHS")),
	)
}

// ambientKubeconfigs returns the files that kubectl reads, where they exist.
func ambientKubeconfigs() []string {
	return firstPaths(filepath.SplitList(os.Getenv("KUBECONFIG")), []string{"~/.kube/config"})
}

// firstPaths returns the first choice that names a file, with ~ expanded.
func firstPaths(choices ...[]string) []string {
	var paths []string
	for _, choice := range choices {
		for _, path := range choice {
			if len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
				path = filepath.Join(homedir.HomeDir(), path[1:])
			}
			if path != "" {
				paths = append(paths, path)
			}
		}
		if len(paths) > 0 {
			break
		}
	}
	return paths
}

func (c Config) load(paths []string) (*rest.Config, error) {
	files := strings.Join(paths, ", ")
	merged, err := (&clientcmd.ClientConfigLoadingRules{Precedence: paths}).Load()
	if err != nil {
		return nil, err
	}
	name := cmp.Or(c.ConfigContext, strings.TrimSpace(os.Getenv("KUBE_CTX")), merged.CurrentContext)
	contexts := slices.Sorted(maps.Keys(merged.Contexts))
	switch {
	case name == "" && len(contexts) == 0 && c.Host != "":
		return &rest.Config{}, nil
	case name == "" && len(contexts) == 0:
		return nil, fmt.Errorf("no cluster is configured: found no kubeconfig with a context at %s; set config_path, host or in_cluster", files)
	case name == "":
		return nil, fmt.Errorf("kubeconfig %s has no current context: set config_context to one of %q", files, contexts)
	case merged.Contexts[name] == nil:
		return nil, fmt.Errorf("context %q is not in kubeconfig %s, which has %q", name, files, contexts)
	}
	context := merged.Contexts[name]
	if cluster := merged.Clusters[context.Cluster]; cluster == nil || cluster.Server == "" {
		return nil, fmt.Errorf("kubeconfig %s has no server for cluster %q of context %q", files, context.Cluster, name)
	}
	connection, err := clientcmd.NewNonInteractiveClientConfig(*merged, name, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("context %q of kubeconfig %s: %w", name, files, err)
	}
	return connection, nil
}
