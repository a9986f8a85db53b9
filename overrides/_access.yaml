# yaml-language-server: $schema=overrides.schema.json
# Rule sets for who may reach an application.
ruleSets:
  # `self` is the oidc block.
  oidc-custom-config:
    let:
      - name: inline
        value: isSet(self.?customConfig.?config)
      - name: referenced
        value: isSet(self.?customConfig.?secretRef.?name)
    rules:
      - id: oidc-custom-config-exclusive
        require: self.mode != 'CustomConfig' || !(inline && referenced)
        at: customConfig
        message: Set only one of oidc.custom_config.config and oidc.custom_config.secret_ref.name.
        guards: [29d35acacc, af66d9b1da]
      - id: oidc-custom-config-required
        require: self.mode != 'CustomConfig' || inline || referenced
        at: customConfig
        message: >-
          oidc.mode "CustomConfig" needs oidc.custom_config.config or oidc.custom_config.secret_ref.name. Set one of
          them.
        guards: [80dbcaf133, 049a8bb26b]
