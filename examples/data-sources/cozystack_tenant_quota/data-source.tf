data "cozystack_tenant_quota" "own" {
  namespace = "tenant-root"
}

output "free_cores" {
  description = "Null where the tenant's CPU is not limited."
  value       = lookup(data.cozystack_tenant_quota.own.remaining, "limits.cpu", null)
}

check "quota_has_room" {
  assert {
    condition = alltrue([
      for name, hard in data.cozystack_tenant_quota.own.hard : data.cozystack_tenant_quota.own.used[name] <= 0.9 * hard
    ])
    error_message = "More than 90% of a quota is in use."
  }
}
