package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ datasource.DataSource = (*quotaDataSource)(nil)

// quotaDataSource gives what a tenant's namespace may use, and what it uses.
type quotaDataSource struct{ cluster *cluster }

func (d *quotaDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = typePrefix + "_tenant_quota"
}

func (d *quotaDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	amounts := func(description string) schema.MapAttribute {
		return schema.MapAttribute{Computed: true, ElementType: types.NumberType, MarkdownDescription: description}
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "The limits of a tenant's namespace and how much of them is in use, from its ResourceQuotas. Every tenant role may read them.\n\n" +
			"Keys are those of Kubernetes, such as `limits.cpu`, `limits.memory`, `requests.storage` and `services.loadbalancers`. " +
			"Values are numbers of cores, bytes or objects. A resource with no limit has no key. " +
			"Where several quotas limit a resource, as when a tenant has given a part of its quota to its children, the one with the least left counts.",
		Attributes: map[string]schema.Attribute{
			"namespace": schema.StringAttribute{Optional: true, Computed: true,
				MarkdownDescription: "The tenant's own namespace, which is its `status_namespace`. The default is the provider's."},
			"hard":      amounts("The limits."),
			"used":      amounts("How much of each limit is in use."),
			"remaining": amounts("How much of each limit is left. It is negative where a limit was lowered below the use."),
		},
	}
}

func (d *quotaDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	values := attributesOf(req.Config.Raw)
	namespace, err := d.cluster.locate(values)
	var tightest map[string]allowance
	if err == nil {
		tightest, err = readAllowances(ctx, d.cluster.client, namespace)
	}
	hard, used, remaining := spec.Object{}, spec.Object{}, spec.Object{}
	for name, a := range tightest {
		hard[name], used[name], remaining[name] = plainNumber(a.hard), plainNumber(a.used), plainNumber(a.remaining)
	}
	if err = errors.Join(err, values.setJSON("hard", hard), values.setJSON("used", used), values.setJSON("remaining", remaining)); err != nil {
		resp.Diagnostics.AddError("Cannot read the quota of "+cmp.Or(namespace, "the tenant"), err.Error())
		return
	}
	values.setText("namespace", namespace)
	resp.State.Raw = values.value(req.Config.Raw.Type())
}

// allowance is what one quota says of one resource.
type allowance struct{ hard, used, remaining resource.Quantity }

// readAllowances returns, for each limited resource, the quota that leaves the least of it.
func readAllowances(ctx context.Context, client *kube.Client, namespace string) (map[string]allowance, error) {
	quotas, err := client.List(ctx, api.Resource{Version: "v1", Plural: "resourcequotas"}, namespace, "")
	if err == nil && len(quotas) == 0 {
		// A misspelt namespace has no quotas either, and must not read as unlimited.
		if _, err := client.Object(ctx, "core.cozystack.io/v1alpha1", "tenantnamespaces", "", namespace, kube.Fresh); errors.Is(err, api.ErrNotFound) {
			return nil, fmt.Errorf("no tenant has the namespace %q. Give a tenant's status_namespace, such as tenant-root", namespace)
		}
	}
	tightest := map[string]allowance{}
	for _, quota := range quotas {
		var parsed struct {
			Spec, Status struct{ Hard, Used map[string]resource.Quantity }
		}
		if err := json.Unmarshal(quota.JSON, &parsed); err != nil {
			return nil, fmt.Errorf("ResourceQuota %s: %w", quota.Name, err)
		}
		if quota.Spec["scopes"] != nil || quota.Spec["scopeSelector"] != nil {
			continue // It limits only some pods.
		}
		for name, hard := range parsed.Spec.Hard {
			a := allowance{hard: hard, used: parsed.Status.Used[name], remaining: hard.DeepCopy()}
			a.remaining.Sub(a.used)
			if other, seen := tightest[name]; !seen || a.remaining.Cmp(other.remaining) < 0 {
				tightest[name] = a
			}
		}
	}
	return tightest, err
}

func plainNumber(amount resource.Quantity) json.Number { return json.Number(amount.AsDec().String()) }
