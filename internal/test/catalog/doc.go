// Package catalog holds only tests. They check the generated kinds against
// upstream's own files: that every field is offered and described, that every
// secret is guarded, and that every output reads what a tenant may read and
// gives the right value.
package catalog
