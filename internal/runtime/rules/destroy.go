package rules

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"

// IsProtected reports whether the state, or the annotation on the object, forbids a destroy.
func IsProtected(f Facts) bool {
	marked := f.Record.Protected
	if f.Live != nil {
		marked = f.Live.Protected
	}
	return marked || f.Prior != nil && f.Prior.Protected != nil && *f.Prior.Protected
}

// ProtectedError refuses the destroy or the replacement of a protected object.
func ProtectedError() Finding {
	return Finding{Severity: Error, Rule: "protected", Title: ObjectName + " is protected from deletion",
		Text: "It has deletion_protection, which stops a destroy and a replacement.",
		Advice: "To let it go, apply deletion_protection = false first, with no change that replaces it. " +
			"Put its block back if you deleted that, and untaint it if it is tainted."}
}

// RerunError refuses to create a job again that has run, and that someone has deleted since.
func RerunError() Finding {
	return Finding{Severity: Error, Rule: "rerun", Title: ObjectName + " has run already",
		Text:   "Someone has deleted the job from the cluster, and this plan would create it again, which would run it again.",
		Advice: "To run it again, give it a new name. Otherwise untaint it, add a moved block for a renamed resource, or remove its block."}
}

// ExplainDestroy returns what the chart rules say about a destroy of the object that owner names.
func ExplainDestroy(f Facts, cluster Cluster, owner *Owned) []Finding {
	return destroyObjections(&f, cluster, f.Kind.checks, owner)
}

// VerifyDestroy returns the errors that stop a delete: the rules that guard data, on what the cluster holds now.
func VerifyDestroy(f Facts, cluster Cluster) []Finding {
	return Only(Error, destroyObjections(&f, cluster, f.Kind.dataGuards, f.Prior))
}

func destroyObjections(f *Facts, cluster Cluster, checks ruleSet, owner *Owned) []Finding {
	values := f.Kind.Fields.Merge(nil, f.OwnedSpec(owner), nil)
	if f.Live != nil {
		values = f.Live.Spec
	}
	return ruleFindings(f, cluster, checks, kind.OnDestroy, f.ruleInput(cluster, owner, values))
}
