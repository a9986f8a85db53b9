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

  # `self` is the oidc block.
  oidc-users:
    rules:
      - id: oidc-users-ignored
        title: These users cannot sign in to {object}
        require: self.mode != 'None' || !isSet(self.?users)
        at: users
        message: oidc.users has no effect while oidc.mode is "None". Set oidc.mode to "System" or "CustomConfig".
        warn: true

  # `self` is an entry of a whitelist. HAProxy also takes a host name or a dotted mask there, so this only warns.
  networks:
    let:
      - name: parts
        value: self.trim().split('/')
    rules:
      - id: network-format
        title: This entry can break the whitelist of {object}
        require: >-
          isIP(parts[0]) && (size(parts) == 1 || size(parts) == 2 && parts[1].matches('^[0-9]{1,3}$')
          && int(parts[1]) <= (parts[0].contains(':') ? 128 : 32))
        message: >-
          This is neither an address nor a network, and a proxy that cannot read its whitelist serves nobody. Write it
          like "192.0.2.0/24".
        warn: true
