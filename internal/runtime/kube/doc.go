// Package kube talks to the API server, for any group and scope. It handles
// these quirks of Cozystack's aggregated server, which hold for every group that it serves:
//
//   - Reads come from a cache, so they can lag a write.
//   - Only a 404 that names the object means that the object is gone.
//   - A POST that failed may have created the object, and "already exists" can be a 500.
//   - A DELETE may ignore its uid precondition, or deny an object that is there.
//
// Packages apps and objects decide what a write sends, and what to wait for after it.
//
// client-go supplies configuration, authentication and transport only. Errors
// pass on the server's own messages, but never quote any other body.
package kube
