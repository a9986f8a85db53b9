package sandbox

import (
	"cmp"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// stepImportTask makes a halted machine with one disk for each that the task names. It overwrites none.
func (s *Server) stepImportTask(task spec.Object) {
	source := s.objects[importSources.in(namespaceOf(task))][at[string](task, "spec", "sourceRef", "name")]
	switch phase := at[string](task, "status", "phase"); {
	case hasEnded(task):
		return
	case source == nil:
		task["status"] = spec.Object{"phase": "Pending", "message": "the source does not exist"}
		return
	case phase != "Transferring":
		task["status"] = spec.Object{"phase": "Transferring", "startedAt": timestamp()}
		return
	}
	var results spec.List
	var reason, failure string
	for _, wanted := range at[spec.List](task, "spec", "vms") {
		name := cmp.Or(at[string](wanted, "name"), at[string](wanted, "id"))
		result := spec.Object{"id": at[string](wanted, "id"), "name": name, "phase": "Failed"}
		results = append(results, result)
		if s.referredApplication(namespaceOf(task), spec.Object{"kind": machineKind, "name": name}) != nil {
			reason, failure = "ImportFailed", fmt.Sprintf("the machine %q exists", name)
			continue
		}
		disk := name + "-disk-0"
		s.addApplication(diskKind, namespaceOf(task), disk, spec.Object{})
		s.addApplication(machineKind, namespaceOf(task), name, spec.Object{"runStrategy": "Halted", "disks": spec.List{spec.Object{"name": disk}}})
		result["phase"], result["vmInstance"], result["disks"] = "Succeeded", name, spec.List{disk}
	}
	statusOf(task)["vms"] = results
	endJob(task, reason, failure)
}

func (s *Server) addApplication(kind, namespace, name string, values spec.Object) {
	made := newRelease(s.catalog.mustKind(kind), namespace, name)
	made.setValues(mustCanonical(values))
	s.putBack(savedApplication{release: &made}, namespace, name)
}
