resource "cozystack_scheduling_class" "spread" {
  name          = "spread"
  node_selector = { "example.org/pool" = "tenants" }

  topology_spread_constraints = [{
    topology_key       = "topology.kubernetes.io/zone"
    max_skew           = 1
    when_unsatisfiable = "ScheduleAnyway"
  }]
}
