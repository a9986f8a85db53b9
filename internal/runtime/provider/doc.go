// Package provider is the Terraform side of the runtime: one resource, data
// source, ephemeral resource and list resource that serve every kind.
//
// Each call turns Terraform values into a spec with the kind's generated
// Expand, works on JSON with package spec, talks to the cluster through package
// client, and turns the result back with Flatten. The resource has a file for
// each step of its life: resource_validate.go, resource_plan.go,
// resource_apply.go, resource_read.go, resource_import.go and
// resource_migrate.go.
package provider
