kind: Tenant
