// Package aggregated tests the provider against a real kube-apiserver and etcd,
// with the sandbox as their aggregated API. Authentication, RBAC and the
// OpenAPI proxy are then Kubernetes' own.
package aggregated
