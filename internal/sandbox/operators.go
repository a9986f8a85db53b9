package sandbox

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

type address struct {
	place collection
	name  string
}

func (s *Server) addressOf(output spec.Object) address {
	place, name := s.locate(output)
	return address{place, name}
}

// putOutput leaves alone what an earlier application left, as an operator that finds its Secret does.
func (s *Server) putOutput(output spec.Object) {
	if where := s.addressOf(output); !s.flux.orphans[where] && !s.flux.withheldSecrets[where] {
		s.putObject(output)
	}
}

// updateOutputs changes and removes the objects that exist. New ones wait for publish.
func (s *Server) updateOutputs(previous, next []spec.Object) {
	kept := map[address]bool{}
	for _, output := range next {
		where := s.addressOf(output)
		if kept[where] = true; s.objects[where.place][where.name] != nil {
			s.putOutput(output)
		}
	}
	for _, output := range previous {
		if where := s.addressOf(output); !kept[where] {
			s.deleteObject(where.place, where.name)
		}
	}
}

// publish puts the release's objects in place, once for each revision.
func (s *Server) publish(helm *installation) {
	if helm == nil || s.flux.withheld || helm.published == helm.latest().number {
		return
	}
	for _, output := range helm.rendered.Objects {
		s.putOutput(output)
	}
	helm.published = helm.latest().number
}

// republish makes an object that was in the way, or withheld, when its release was published.
func (s *Server) republish(where address) {
	for _, sl := range s.slotsIn(where.place.namespace) {
		if sl.helm == nil || sl.helm.published == 0 {
			continue
		}
		for _, output := range sl.helm.rendered.Objects {
			if s.addressOf(output) == where {
				s.putOutput(output)
			}
		}
	}
}

// operate plays the operators that act after Helm is done.
func (s *Server) operate(sl *slot, helm *installation) {
	if sl.helm != helm {
		return
	}
	s.publish(helm)
	if helm.rendered.Workloads {
		s.after(workloadsPace, func() {
			if sl.helm == helm && sl.current != nil {
				s.setWorkloads(sl, sl.workloadsStatus())
			}
		})
	}
}

func (sl *slot) workloadsStatus() string {
	if sl.helm.rendered.WorkloadsHang || sl.work.trouble.Cause != "" {
		return "False"
	}
	return "True"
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
