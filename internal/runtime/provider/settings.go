package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

const defaultClusterDomain = "cozy.local"

func (p *cozystack) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := func(description string, validators ...validator.String) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, MarkdownDescription: description, Validators: validators}
	}
	secret := func(description string) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Sensitive: true, MarkdownDescription: description}
	}
	flag := func(description string) schema.BoolAttribute {
		return schema.BoolAttribute{Optional: true, MarkdownDescription: description}
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "Manages the applications of a Cozystack platform.",
		Attributes: map[string]schema.Attribute{
			"host":                   text("URL of the management cluster's API server. Or set `KUBE_HOST`."),
			"token":                  secret("Bearer token. Or set `KUBE_TOKEN`."),
			"cluster_ca_certificate": text("CA of the API server, in PEM. Or set `KUBE_CLUSTER_CA_CERT_DATA`."),
			"client_certificate":     text("Client certificate, in PEM."),
			"client_key":             secret("Key of the client certificate, in PEM."),
			"insecure":               flag("Trust any server certificate. Or set `KUBE_INSECURE`."),
			"tls_server_name":        text("Name to expect in the server's certificate. Or set `KUBE_TLS_SERVER_NAME`."),
			"proxy_url":              text("HTTP, HTTPS or SOCKS5 proxy for all requests. Or set `KUBE_PROXY_URL`."),
			"config_path":            text("Kubeconfig file. Or set `KUBE_CONFIG_PATH` or `KUBECONFIG`."),
			"config_context":         text("Kubeconfig context to use instead of the current one. Or set `KUBE_CTX`."),
			"in_cluster":             flag("Use the service account of the pod that Terraform runs in."),
			"config_paths": schema.ListAttribute{
				Optional: true, ElementType: types.StringType,
				MarkdownDescription: "Kubeconfig files, merged as kubectl does. Or set `KUBE_CONFIG_PATHS`.",
				Validators: []validator.List{
					listvalidator.NoNullValues(), listvalidator.ConflictsWith(path.MatchRoot("config_path")),
				},
			},
			"exec": schema.SingleNestedAttribute{
				Optional:            true,
				MarkdownDescription: "Credential plugin. It runs again when its token expires, and cannot prompt.",
				Attributes: map[string]schema.Attribute{
					"api_version": schema.StringAttribute{Required: true, MarkdownDescription: "Such as `client.authentication.k8s.io/v1`."},
					"command":     schema.StringAttribute{Required: true, MarkdownDescription: "Program to run."},
					"args": schema.ListAttribute{
						Optional: true, ElementType: types.StringType, MarkdownDescription: "Its arguments.",
						Validators: []validator.List{listvalidator.NoNullValues()},
					},
					"env": schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "Variables to add to its environment."},
				},
			},
			"namespace":      text("Namespace of every block that sets none. Changing it replaces those resources."),
			"cluster_domain": text("DNS domain that ends the Service names in outputs. Defaults to `" + defaultClusterDomain + "`."),
			"store_secret_outputs": flag("Set to `false` to keep credentials out of state: sensitive outputs, and the " +
				"sensitive attributes of data sources, are then null. Ephemeral resources still give them. Defaults to `true`."),
			"chart_rules": text("`error` (the default) fails a plan that a chart would refuse. `warn` only warns, "+
				"for a platform whose charts have changed. A refusal that guards data stays an error.", stringvalidator.OneOf("error", "warn")),
			"unmanaged_fields": text("`warn` (the default) keeps the values that were set outside Terraform, and warns of each once. "+
				"`error` fails the plan of a resource that would be left with any.", stringvalidator.OneOf("error", "warn")),
		},
	}
}

func (p *cozystack) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	config := attributesOf(req.Config.Raw)
	c := p.cluster
	c.namespace = config["namespace"]
	if fault := namespaceFault(c.namespace); fault != "" {
		resp.Diagnostics.AddAttributeError(path.Root("namespace"), "Invalid namespace", fault)
	}
	c.clusterDomain = cmp.Or(config.text("cluster_domain"), defaultClusterDomain)
	c.outputSettings = outputs.Settings{
		StoreSecrets: config.flag("store_secret_outputs", true), StoreSecretsUnknown: !config["store_secret_outputs"].IsKnown(),
		ClusterDomainUnknown: !config["cluster_domain"].IsKnown(),
	}
	c.policy = rules.Policy{ChartRulesWarn: config.text("chart_rules") == "warn", RefuseUnmanaged: config.text("unmanaged_fields") == "error"}
	c.connect(nil)

	for _, name := range []string{"namespace", "cluster_domain", "store_secret_outputs", "chart_rules", "unmanaged_fields"} {
		delete(config, name)
	}
	for _, value := range config {
		if !value.IsFullyKnown() {
			return // Any cluster that we could reach now might be the wrong one.
		}
	}
	client, err := kube.New(connection(config, c.options))
	if c.connect(client); err != nil {
		resp.Diagnostics.AddError("Cannot connect to Cozystack", err.Error())
	}
}

func connection(config attributes, options Options) kube.Config {
	connection := kube.Config{
		Host:                 config.text("host"),
		Token:                config.text("token"),
		ClusterCACertificate: config.text("cluster_ca_certificate"),
		ClientCertificate:    config.text("client_certificate"),
		ClientKey:            config.text("client_key"),
		Insecure:             config.optionalFlag("insecure"),
		TLSServerName:        config.text("tls_server_name"),
		ProxyURL:             config.text("proxy_url"),
		ConfigPath:           config.text("config_path"),
		ConfigPaths:          config.texts("config_paths"),
		ConfigContext:        config.text("config_context"),
		InCluster:            config.optionalFlag("in_cluster"),
		UserAgent:            "terraform-provider-cozystack/" + options.Version,
		Retry:                options.Retry,
		Transport:            options.Transport,
	}
	if !config["exec"].IsNull() {
		exec := attributesOf(config["exec"])
		connection.Exec = &kube.Exec{
			APIVersion: exec.text("api_version"), Command: exec.text("command"),
			Args: exec.texts("args"), Env: exec.textMap("env"),
		}
	}
	return connection
}
