package resolve

import (
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

func (r *kindResolver) workloadsWhen() string {
	written := r.file.Workloads
	if written == nil {
		return ""
	}
	if err := expr.CheckWorkloads(written.When); err != nil {
		r.failAt(written.Source, "workloads", "%v", err)
	}
	r.checkReads(written.Source, "workloads", kind.Rule{}, written.When)
	return written.When
}
