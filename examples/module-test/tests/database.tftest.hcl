variables {
  name = "billing"
}

run "starts_small" {
  assert {
    condition     = cozystack_postgres.this.ready && cozystack_postgres.this.replicas == 1
    error_message = "Expected one ready instance."
  }

  assert {
    condition     = startswith(output.host, "postgres-billing-rw.tenant-root.svc")
    error_message = "Expected the address of the primary."
  }
}

run "grows_in_place" {
  variables {
    production = true
  }

  assert {
    condition     = cozystack_postgres.this.replicas == 3 && output.host == run.starts_small.host
    error_message = "Expected three instances at the same address."
  }
}
