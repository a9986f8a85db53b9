package tools

import "runtime"

// KubernetesProviderVersion is the pinned version of hashicorp/kubernetes.
const KubernetesProviderVersion = "3.1.0"

// source says where a program can be installed from.
type source struct {
	conda   string // the conda-forge package
	version string
	minimum string // the oldest version that will do from PATH, if not any
	release string // the URL under which the makers publish; the version follows it
	file    string // the program's place in the package, where that is not bin/<name>
}

// The tests use ephemeral resources (OpenTofu 1.11) and queries (Terraform 1.14).
var sources = map[string]source{
	"tofu":           {conda: "opentofu", version: "1.11.5", minimum: "1.11", release: "https://github.com/opentofu/opentofu/releases/download/v"},
	"terraform":      {conda: "terraform", version: "1.15.5", minimum: "1.14", release: "https://releases.hashicorp.com/terraform/"},
	"etcd":           {conda: "etcd", version: "3.4.16"},
	"kube-apiserver": {conda: "kubernetes-server", version: "1.34.3"},
	"helm":           {conda: "kubernetes-helm", version: "4.1.1"},
	"actionlint":     {conda: "actionlint", version: "1.7.12"},
	"golangci-lint":  {conda: "golangci-lint", version: "2.12.2", minimum: "2.12"},
	"goreleaser":     {conda: "goreleaser", version: "2.11.2", minimum: "2.11"},
	"syft":           {conda: "syft", version: "1.44.0"},
	"terraform-provider-kubernetes": {
		conda:   "terraform-provider-kubernetes",
		version: KubernetesProviderVersion,
		file: "plugins/registry.terraform.io/hashicorp/kubernetes/" + KubernetesProviderVersion + "/" + Platform +
			"/terraform-provider-kubernetes_v" + KubernetesProviderVersion,
	},

	// The older CLIs that the provider supports.
	"tofu-1.9.1":      {conda: "opentofu", version: "1.9.1", file: "bin/tofu"},
	"terraform-1.5.7": {conda: "terraform", version: "1.5.7", file: "bin/terraform"},
	"terraform-1.9.8": {conda: "terraform", version: "1.9.8", file: "bin/terraform"},
}

// Platform is this machine as release archives and provider mirrors name it.
const Platform = runtime.GOOS + "_" + runtime.GOARCH

// Executable returns the file name of a program on this machine.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}
