package sandbox

import (
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Cause is a reason for an application to be stuck.
type Cause string

// The causes that the sandbox can stage.
const (
	// Unschedulable is a pod that no node has memory for.
	Unschedulable Cause = "unschedulable"
	// MissingImage is a pod whose image the registry does not have.
	MissingImage Cause = "missing image"
	// SlowPull is a pod whose image is still being pulled.
	SlowPull Cause = "slow pull"
	// CrashLoop is a pod that runs out of memory again and again.
	CrashLoop Cause = "crash loop"
	// UnboundVolume is a claim that its provisioner fails on, and the pod that waits for it.
	UnboundVolume Cause = "unbound volume"
	// OverQuota is a StatefulSet whose pod a quota refuses.
	OverQuota Cause = "over quota"
	// FailedHook is a Job of the chart that fails, and with it every action, an uninstall too.
	FailedHook Cause = "failed hook"
	// FailedInnerRelease is an inner release that Kubernetes refuses, and that Flux rolls back.
	FailedInnerRelease Cause = "failed inner release"
	// NoAddress is a load balancer that gets no address.
	NoAddress Cause = "no address"
)

// Trouble is what goes wrong with an application. The zero value is nothing.
type Trouble struct {
	Cause Cause
	// BehindHelm lets Helm succeed, as when an operator makes the pods. WorkloadsReady is then false.
	BehindHelm bool
	// Output is what the failing container printed last. Kubernetes copies that into the pod's status and events.
	Output string
}

// StageTrouble makes every install and upgrade of an application, which need not exist yet, hang on a
// cause, and shows the pods, events and quotas that a cluster would. The zero Trouble cures it,
// and leaves the events, as a cluster does for an hour.
func (s *Server) StageTrouble(kind, namespace, name string, trouble Trouble) {
	defer s.lock()()
	sl := s.place(kind, namespace, name)
	if sl.helm != nil {
		for _, shown := range sl.work.trouble.objects(sl.helm.latest().input.release) {
			if where := s.addressOf(shown); where.place.resource != events {
				s.deleteObject(where.place, where.name)
			}
		}
	}
	if sl.work.trouble.Cause == OverQuota {
		s.putQuota(namespace, allocatedQuota, spec.Object{"limits.memory": "64Gi"}, nil)
	}
	if sl.work.trouble = trouble; sl.helm != nil && sl.current != nil {
		s.showTrouble(sl, sl.current)
		if sl.helm.rendered.Workloads {
			s.setWorkloads(sl, sl.workloadsStatus())
		}
	}
}

const allocatedQuota = "tenant-quota-allocated"

func (s *Server) showTrouble(sl *slot, r *release) {
	for _, shown := range sl.work.trouble.objects(r) {
		s.putObject(shown)
	}
	if sl.work.trouble.Cause == OverQuota {
		s.putQuota(r.Namespace, allocatedQuota, spec.Object{"limits.memory": "1Gi"}, map[string]string{"limits.memory": "768Mi"})
	}
}

func (t Trouble) holdsHelm() bool { return t.Cause != "" && !t.BehindHelm }

func (t Trouble) helmFailure(r *release) string {
	if t.Cause != FailedHook {
		return ""
	}
	return fmt.Sprintf("failed early due to stalled resources: [Job/%s/%s-hook status: 'Failed']", r.Namespace, r.Name)
}

// objects gives what a cluster shows of the trouble.
func (t Trouble) objects(r *release) []spec.Object {
	pod, show := r.Name+"-0", troubleObjects{r}
	waiting := func(reason, message string) spec.Object {
		return spec.Object{"waiting": spec.Object{"reason": reason, "message": message}}
	}
	unscheduled := func(message string) spec.Object {
		return show.object("Pod", pod, spec.Object{"status": spec.Object{"phase": "Pending", "conditions": spec.List{
			spec.Object{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message},
		}}})
	}
	switch t.Cause {
	case Unschedulable:
		return []spec.Object{unscheduled("0/3 nodes are available: 3 Insufficient memory.")}
	case MissingImage:
		return []spec.Object{show.pod(pod, "Pending", spec.Object{"state": waiting("ImagePullBackOff",
			`Back-off pulling image "registry.example/app:v0": ErrImagePull: rpc error: code = NotFound desc = registry.example/app:v0: not found`)})}
	case SlowPull:
		return []spec.Object{
			show.pod(pod, "Pending", spec.Object{"state": waiting("ContainerCreating", "")}),
			show.event("Normal", "Pod", pod, "Pulling", `Pulling image "registry.example/app:v1"`),
		}
	case CrashLoop:
		return []spec.Object{
			show.pod(pod, "Running", spec.Object{"restartCount": 4, "state": waiting("CrashLoopBackOff", "back-off 1m20s restarting failed container"),
				"lastState": spec.Object{"terminated": spec.Object{"exitCode": 137, "reason": "OOMKilled", "message": t.Output}}}),
			show.event("Warning", "Pod", pod, "Unhealthy", "Readiness probe failed: "+t.Output),
		}
	case UnboundVolume:
		return []spec.Object{
			unscheduled("0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."),
			show.event("Warning", "PersistentVolumeClaim", r.kind.Prefix+"data-"+pod, "ProvisioningFailed", `storageclass.storage.k8s.io "absent" not found`),
		}
	case OverQuota:
		return []spec.Object{show.event("Warning", "StatefulSet", r.Name, "FailedCreate", fmt.Sprintf(
			`create Pod %s in StatefulSet %s failed error: pods %[1]q is forbidden: exceeded quota: %[3]s, `+
				`requested: limits.memory=512Mi, used: limits.memory=768Mi, limited: limits.memory=1Gi`, pod, r.Name, allocatedQuota))}
	case FailedHook:
		job := r.Name + "-hook"
		failed := show.pod(job+"-x7k2p", "Failed", spec.Object{"state": spec.Object{"terminated": spec.Object{"exitCode": 1, "reason": "Error", "message": t.Output}}})
		metadataOf(failed)["ownerReferences"] = spec.List{spec.Object{"kind": "Job", "name": job}}
		return []spec.Object{failed, show.event("Warning", "Job", job, "BackoffLimitExceeded", "Job has reached the specified backoff limit")}
	case FailedInnerRelease:
		inner := r.Name + "-system"
		return []spec.Object{
			show.event("Warning", "HelmRelease", inner, "UpgradeFailed", fmt.Sprintf("Helm upgrade failed for release %s/%s: StatefulSet.apps %q is invalid: "+
				"spec: Forbidden: the claim templates cannot change\n\nLast Helm logs:\n\n%s", r.Namespace, inner, r.Name, t.Output)),
			show.event("Normal", "HelmRelease", inner, "RollbackSucceeded", "Helm rollback succeeded"),
		}
	case NoAddress:
		return []spec.Object{show.object("Service", r.Name+"-public", spec.Object{"spec": spec.Object{"type": "LoadBalancer"}})}
	}
	return nil
}

// troubleObjects builds the core objects of one release.
type troubleObjects struct{ release *release }

func (b troubleObjects) object(kind, name string, content spec.Object) spec.Object {
	labels := spec.Object{}
	for key, value := range b.release.lineage() {
		labels[key] = value
	}
	content["apiVersion"], content["kind"] = "v1", kind
	content["metadata"] = spec.Object{"name": name, "namespace": b.release.Namespace, "labels": labels}
	return content
}

func (b troubleObjects) pod(name, phase string, container spec.Object) spec.Object {
	container["name"] = "main"
	return b.object("Pod", name, spec.Object{"status": spec.Object{"phase": phase, "containerStatuses": spec.List{container}}})
}

func (b troubleObjects) event(eventType, kind, name, reason, message string) spec.Object {
	event := b.object("Event", name+"."+reason, spec.Object{
		"type": eventType, "reason": reason, "message": message, "lastTimestamp": now().UTC().Format(time.RFC3339),
		"involvedObject": spec.Object{"kind": kind, "name": name, "namespace": b.release.Namespace},
	})
	delete(metadataOf(event), "labels")
	return event
}
