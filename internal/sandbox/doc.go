// Package sandbox is a stand-in for a Cozystack cluster: its API server, quirks
// included, and a Flux that installs nothing.
//
// [Start] serves the API over TLS on a free loopback port. As on the real
// server, an application is a view of a HelmRelease: the spec is stored as it
// was sent, unchecked, and is shown with every default filled in.
//
// After a write the old conditions stay for a moment. Flux then checks the
// values against the schema as Helm would, sets Ready, and later publishes
// placeholder Secrets and Services. It holds a delete briefly. A Tenant gets a
// namespace and its modules, and takes them and its applications with it.
//
// Tests steer a server through its methods, all safe for concurrent use:
//
//   - Outside writes: [Server.Store], [Server.Remove], [Server.SetMetadata],
//     [Server.EditRelease], [Server.PutObject], [Server.PutSecret], [Server.DeleteSecret].
//   - Flux: [Server.SetDelays], [Server.PauseFlux], [Server.SetConditions],
//     [Server.SetWorkloads], [Server.FailRelease], [Server.WithholdOutputs].
//   - The platform: [Server.UseRelease], [Server.UseCharts], [Server.ServeKind],
//     [Server.ServeVersion], [Server.SetWarnings], [Server.SetLag], [Server.OnCreate].
//   - Looking in: [Server.Stored], [Server.Metadata], [Server.Names], [Server.Secret],
//     [Server.Requests], [Server.UnlabelledWrites], [Server.SkippedUninstalls].
//
// A method that takes a kind panics if no chart has ever had that kind. One
// that needs an existing object reports whether it found it.
package sandbox
