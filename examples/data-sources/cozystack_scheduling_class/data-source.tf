data "cozystack_scheduling_class" "spread" {
  name = "spread"
}
