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

run "grows_for_production" {
  variables {
    production = true
  }

  assert {
    condition     = cozystack_postgres.this.replicas == 3 && cozystack_postgres.this.ready
    error_message = "Expected three ready instances."
  }
}
