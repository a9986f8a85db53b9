// Package kube talks to the Cozystack API server and keeps its quirks from
// the rest of the provider:
//
//   - Reads come from a cache, so they can lag a write.
//   - Only a 404 that names the object means that the object is gone.
//   - A POST that failed may have created the object, and "already exists" is a 500.
//   - The uid is the only guard on a PUT, and a DELETE has none.
//   - A PUT drops Flux's finalizer, so an object that is being deleted would vanish.
//   - Parallel writes without a label can crash the server.
//
// client-go supplies configuration, authentication and transport only. Errors
// pass on the server's own messages, but never quote any other body.
package kube
