package kube

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// quotedContent is the rest of an error from where client-go starts to quote the file, credentials included.
var quotedContent = regexp.MustCompile("(?s)( in list: |, key: |: \\[\\]interface|: map\\[| `).*")

// base returns the connection from the kubeconfig or the pod, which the other settings then override.
func (c Config) base() (*rest.Config, error) {
	if c.InCluster != nil && *c.InCluster {
		connection, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("in_cluster: %w", err)
		}
		return connection, nil
	}
	named := firstSetting(
		pathSetting{"config_path", []string{c.ConfigPath}},
		pathSetting{"config_paths", c.ConfigPaths},
		pathSetting{"KUBE_CONFIG_PATH", []string{os.Getenv("KUBE_CONFIG_PATH")}},
		listVariable("KUBE_CONFIG_PATHS"),
	)
	if len(named.paths) > 0 {
		if err := named.mustExist(); err != nil {
			return nil, err
		}
		return c.load(named.paths)
	}
	if c.Host != "" && c.ConfigContext == "" {
		// An ambient kubeconfig's credentials are meant for another server.
		return &rest.Config{}, nil
	}
	// As for kubectl, these files need not exist.
	ambient := firstSetting(listVariable("KUBECONFIG"), pathSetting{paths: []string{"~/.kube/config"}})
	if slices.ContainsFunc(ambient.paths, isNotAPath) {
		if ambient.paths = slices.DeleteFunc(ambient.paths, func(path string) bool { return !exists(path) }); len(ambient.paths) == 0 {
			return nil, ambient.notAPath()
		}
	}
	return c.load(ambient.paths)
}

func (c Config) load(paths []string) (*rest.Config, error) {
	files := strings.Join(paths, ", ")
	rules := &clientcmd.ClientConfigLoadingRules{Precedence: paths}
	merged, err := rules.Load()
	if err != nil {
		return nil, errors.New(quotedContent.ReplaceAllString(err.Error(), ""))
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
	var connection *rest.Config
	if err = checkFiles(merged.Clusters[context.Cluster], merged.AuthInfos[context.AuthInfo]); err == nil {
		connection, err = clientcmd.NewNonInteractiveClientConfig(*merged, name, &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	}
	if err != nil {
		return nil, fmt.Errorf("context %q of kubeconfig %s: %w", name, files, err)
	}
	return connection, nil
}

// checkFiles runs before client-go, whose errors would quote a key or token that was put where a path belongs.
func checkFiles(cluster *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) error {
	files := map[string]string{"certificate-authority": cluster.CertificateAuthority}
	if user != nil {
		files["client-certificate"] = user.ClientCertificate
		if user.ClientCertificate != "" || len(user.ClientCertificateData) > 0 {
			files["client-key"] = user.ClientKey
		}
		if user.Token == "" {
			files["tokenFile"] = user.TokenFile
		}
		if user.AuthProvider != nil && user.AuthProvider.Config["idp-certificate-authority-data"] == "" {
			files["idp-certificate-authority"] = user.AuthProvider.Config["idp-certificate-authority"]
		}
	}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		if files[key] != "" && !exists(files[key]) {
			return fmt.Errorf("%s names no file. A path belongs there; the value is not shown, as it may hold credentials", key)
		}
	}
	return nil
}
