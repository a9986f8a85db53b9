// Package sandbox is a stand-in for a Cozystack cluster: its API server, quirks
// included, and a Flux that installs nothing.
//
// [Start] serves the API over TLS on a free loopback port. As on the real
// server, an application is a view of a HelmRelease: the spec is stored as it
// was sent, unchecked, and is shown with every default filled in.
//
// The server behaves as the release that [Options.Release] names, and [Server.UseRelease]
// upgrades it in place.
//
// Flux follows helm-controller. Five workers take releases from one queue. A write
// drops the finalizer up to v1.6.4, and waits for the action that is running, whose result shows
// first. An action checks the values against the schema as Helm would, waits for
// its inner release or its modules, and is tried again if it fails. Placeholder
// Secrets and Services come later. A Tenant gets a namespace and its modules, upgrades
// its applications when a module is switched, and takes them all with it.
//
// Tests steer a server through its methods, all safe for concurrent use:
//
//   - Outside writes: [Server.Store], [Server.Remove], [Server.SetMetadata],
//     [Server.EditRelease], [Server.PutObject], [Server.PutSecret], [Server.DeleteSecret].
//   - Flux: [Server.SetDelays], [Server.CatchUp], [Server.PauseFlux], [Server.SetConditions],
//     [Server.SetWorkloads], [Server.FailRelease], [Server.HoldActions], [Server.ExpireAction],
//     [Server.OnAction], [Server.StageTrouble], [Server.WithholdOutputs], [Server.WithholdSecret].
//   - The platform: [Server.UseRelease], [Server.UseCharts], [Server.ServeKind],
//     [Server.ServeVersion], [Server.SetWarnings], [Server.SetLag], [Server.SetQuotaUse], [Server.OnCreate].
//   - Ordinary objects: [Server.Object], [Server.CreateObject], [Server.EditObject],
//     [Server.RemoveObject], [Server.PauseControllers], [Server.FailJob], [Server.Restores],
//     [Server.Offer], [Server.BreakOption], [Server.SetOptionSource].
//   - Data and backups: [Server.WriteRow], [Server.Rows], [Server.TakeBackup], [Server.FirePlan], [Server.AgeBackups].
//   - Looking in: [Server.Stored], [Server.Metadata], [Server.Names], [Server.Secret],
//     [Server.Requests], [Server.UnlabelledWrites], [Server.SkippedUninstalls],
//     [Server.Installed], [Server.Applied], [Server.Running], [Server.Idle], [Server.Stalls].
//
// A method that takes a kind panics if no chart has ever had that kind. One
// that needs an existing object reports whether it found it.
package sandbox
