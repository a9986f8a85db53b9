kind: Tenant
fields:
  gateway: {threeState: true, reason: The chart tells an absent key from false.}
