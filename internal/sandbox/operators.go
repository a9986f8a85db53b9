package sandbox

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// updateOutputs changes and removes the objects that exist. New ones wait for publish.
func (s *Server) updateOutputs(previous, next []spec.Object) {
	type address struct {
		place collection
		name  string
	}
	kept := map[address]bool{}
	for _, output := range next {
		place, name := s.locate(output)
		if kept[address{place, name}] = true; s.objects[place][name] != nil {
			s.putObject(output)
		}
	}
	for _, output := range previous {
		if place, name := s.locate(output); !kept[address{place, name}] {
			s.deleteObject(place, name)
		}
	}
}

// publish puts the release's objects in place, once for each revision.
func (s *Server) publish(sl *slot) {
	if s.flux.withheld || sl.helm.published == sl.helm.revision {
		return
	}
	for _, output := range sl.helm.rendered.Objects {
		s.putObject(output)
	}
	sl.helm.published = sl.helm.revision
}

// finish plays the operators that act after Helm is done.
func (s *Server) finish(sl *slot) {
	s.publish(sl)
	if sl.helm.rendered.Workloads {
		s.after(sl, s.flux.delays.Workloads, func(sl *slot) { s.setWorkloads(sl, "True") })
	}
}

var workloadConditions = map[string]Condition{
	"Unknown": {"WorkloadsReady", "Unknown", "Pending", "Sandbox workloads: not looked at yet"},
	"False":   {"WorkloadsReady", "False", "WorkloadMonitorCheck", "Sandbox workloads: down"},
	"True":    {"WorkloadsReady", "True", "WorkloadMonitorCheck", "Sandbox workloads: up"},
}

func (s *Server) setWorkloads(sl *slot, status string) {
	condition, known := workloadConditions[status]
	if old := sl.current.workloads; old != nil && condition.matches(*old) {
		return
	}
	s.edit(sl, func(next *release) {
		if next.workloads = nil; known {
			next.workloads = new(condition.stamped())
		}
	})
}
