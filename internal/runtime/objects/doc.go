// Package objects is the dialect of ordinary Kubernetes objects: backups, security
// groups, packages and every other kind that is not an application.
//
// A write is a PUT of the whole object that was read, under its resourceVersion,
// so finalizers, owners and status stay. The server stores its defaults, and a
// dry run checks a plan. Where one kind departs from that, and what "done" means
// for it, is the data of [kind.Object].
package objects
