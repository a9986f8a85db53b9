# yaml-language-server: $schema=overrides.schema.json
# Rule sets for the worker nodes of Kubernetes clusters, in node groups and in pools.
ruleSets:
  # `self` is a node group, or the whole spec of a pool.
  node-sizing:
    let:
      - name: hasCPU
        value: isSet(self.?resources.?cpu)
      - name: hasMemory
        value: isSet(self.?resources.?memory)
      - name: memory
        value: quantity(self.resources.memory)
      - name: millicores
        value: int(quantity(self.resources.cpu) * 1000.0 + 1e-6)
      - name: kubelet
        value: self.?kubelet.orValue({})
      - name: reservedMemory
        value: "[?kubelet.?systemReservedMemory, ?kubelet.?kubeReservedMemory].filter(v, isSet(v)).map(v, string(v))"
      - name: reservedCPU
        value: "[?kubelet.?systemReservedCpu, ?kubelet.?kubeReservedCpu].filter(v, isSet(v)).map(v, string(v))"
      - name: hard
        value: "isSet(kubelet.?evictionHardMemory) ? kubelet.evictionHardMemory : '7%'"
      - name: soft
        value: "isSet(kubelet.?evictionSoftMemory) ? kubelet.evictionSoftMemory : '10%'"
      - name: quantities
        value: >-
          (reservedMemory + [hard, soft]).filter(v, v.matches(r'^\d+(\.\d+)?([eE][+-]?\d+)?([KMGTPE]i|[kMGTPE])?$'))
      - name: thresholds
        value: "[hard, soft].map(v, quantity(v.replace('%', '')))"
      - name: evictionValid
        value: >-
          [hard, soft].all(v, v in quantities || v.matches(r'^\d+(\.\d+)?%$'))
      - name: memoryValid
        value: reservedMemory.all(v, v in quantities)
      - name: cpuValid
        value: reservedCPU.all(v, v.matches(r'^\d+(m|\.\d+)?$'))
    rules:
      - id: resources-both-or-neither
        require: "!isSet(self.?instanceType) || hasCPU == hasMemory"
        at: resources
        message: >-
          Set both resources.cpu and resources.memory to size the nodes yourself, or neither to use instance_type.
        guards: [a631071d1f, 02f8c97123, b68e09c5ca, 512d969d3f]
      - id: reserved-memory-format
        require: memoryValid
        at: kubelet
        message: >-
          kubelet.system_reserved_memory and kubelet.kube_reserved_memory must be memory quantities, such as "256Mi"
          or "1Gi".
        guards: [80eb9809af, a7fdf6689a, 528d13ec47, 4cb766e409]
      - id: reserved-cpu-format
        require: cpuValid
        at: kubelet
        message: >-
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu must be whole millicores or cores, such as
          "100m" or "0.5".
        guards: [80eb9809af, a7fdf6689a, 528d13ec47, 4cb766e409]
      - id: reserved-positive
        require: >-
          (!memoryValid || reservedMemory.all(v, quantity(v) > 0.0)) && (!cpuValid
          || reservedCPU.all(v, quantity(v) >= 0.001))
        at: kubelet
        message: >-
          kubelet.system_reserved_memory and kubelet.kube_reserved_memory must be above zero, and
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu at least "1m". Leave one out to have it
          computed.
        guards: [2484e5b3e8, c82ff64c4a, 77def59880, f9ff25f00f, 2e1fc2cb48, e691aa66eb, bbc5d8f7fc, ee6f9bd842]
      - id: eviction-format
        require: evictionValid
        at: kubelet
        message: >-
          kubelet.eviction_hard_memory and kubelet.eviction_soft_memory must be percentages or memory quantities,
          such as "7%" or "500Mi".
        guards: [68690a5d6c, 7ed4e43645, ce3f0305c8, 31a5d1469c, 87ccca834c, f9cfc6e3cb, 3e1bdd8af1, 599af1ef96,
          98078c813f, 8db6040956, 17af881ce2, 5516cc319f, a7f969a050, a755b88ec9, b23d976e35, ded09507ab]
      - id: eviction-same-unit
        require: "!evictionValid || hard.endsWith('%') == soft.endsWith('%')"
        at: kubelet
        message: >-
          kubelet.eviction_hard_memory and kubelet.eviction_soft_memory must both be percentages or both be
          quantities. They default to "7%" and "10%", so set both to use quantities.
        guards: [b818786a8d, 59bf8b1f3a, 6f661e669a, b6b73388a2]
      - id: eviction-percent-range
        require: >-
          !evictionValid || [hard, soft].all(i, v, !v.endsWith('%') || thresholds[i] > 0.0
          && thresholds[i] <= 100.0)
        at: kubelet
        message: >-
          A percentage in kubelet.eviction_hard_memory or kubelet.eviction_soft_memory must be above 0 and at most
          100.
        guards: [4a5eae1639, ea96ff84e9, 7876f3ae51, "4822545915", c9f44c732e, 33a42fc586, "4e13746518", 83a21f507f,
          fc80c6a1f5, 45c8a0bc00, 250b5d12b8, bf0bef07a7, 6ec97fc5af, 9b13e774b3, 721929dba6, 08f33cc02d]
      - id: eviction-hard-below-soft
        require: "!evictionValid || hard.endsWith('%') != soft.endsWith('%') || thresholds[0] < thresholds[1]"
        at: kubelet
        message: kubelet.eviction_hard_memory must be less than kubelet.eviction_soft_memory.
        detail: "'They are ' + hard + ' and ' + soft + '.'"
        guards: [406490a3b4, 4d0d23c2e0, a42ca6add0, 10e5109ce4, 610450c87c, 2d50c902ac, ff433771f4, a5ec8062bc]
      # An unset reservation is 5% of the memory, in whole Mi from 256 to 1024.
      - id: reserved-memory-fits
        let:
          - name: computed
            value: double(math.least(math.greatest(int(memory / 1048576.0) / 20, 256), 1024)) * 1048576.0
          - name: reserved
            value: reservedMemory.map(v, quantity(v)) + [computed, computed]
          - name: evicted
            value: "hard.endsWith('%') ? memory * thresholds[0] / 100.0 : thresholds[0]"
        require: "!hasMemory || !memoryValid || !evictionValid || reserved[0] + reserved[1] + evicted < memory"
        at: resources.memory
        message: >-
          resources.memory must be more than kubelet.system_reserved_memory, kubelet.kube_reserved_memory and
          kubelet.eviction_hard_memory together. With their defaults that takes "551Mi".
        guards: [542d137dbf, 725685ec0c, 544de1e53f, 5e1959bc87]
      # An unset reservation is 5% of the CPU, in whole millicores from 50 to 500.
      - id: reserved-cpu-fits
        let:
          - name: computed
            value: math.least(math.greatest(millicores / 20, 50), 500)
          - name: reserved
            value: reservedCPU.map(v, int(quantity(v) * 1000.0 + 1e-6)) + [computed, computed]
        require: "!hasCPU || !cpuValid || reserved[0] + reserved[1] < millicores"
        at: resources.cpu
        message: >-
          resources.cpu must be more than kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu together. With
          their defaults that takes more than "100m".
        guards: [1a0fa18a03, b7b2fade9e, 8c7d6edc2e, f423e4991b]
      # A pool's schema has eviction defaults that its chart never sees.
      - id: kubelet-memory-needs-size
        let:
          - name: stored
            value: writtenSelf.?kubelet.orValue({})
        require: >-
          isSet(self.?instanceType) || hasMemory || size(reservedMemory) == 0 && !isSet(stored.?evictionHardMemory)
          && !isSet(stored.?evictionSoftMemory)
        at: kubelet
        message: >-
          The memory settings of kubelet need a node size. Set instance_type or resources.memory, or remove them.
        guards: [3c64e5d011, 7d4e4e197e, 4d1fb84f2c, a331d624bc]
      - id: kubelet-cpu-needs-size
        require: isSet(self.?instanceType) || hasCPU || size(reservedCPU) == 0
        at: kubelet
        message: >-
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu need a node size. Set instance_type or
          resources.cpu, or remove them.
        guards: [bf0766a9aa, 9cc82327a3, 512ca6adbc, 8964835a6f]
      - id: instance-type-unquoted
        require: hasCPU && hasMemory || isYAMLValue(self.?instanceType.orValue(''))
        at: instanceType
        message: instance_type must name an instance type, such as "u1.medium".
      - id: role-format
        require: self.?roles.orValue([]).all(role, role.matches(r'^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$'))
        at: roles
        message: >-
          Each of roles ends the key of a label. Use up to 63 letters, digits, dashes, dots and underscores, with a
          letter or digit first and last.
        refusedBy: Kubernetes
      - id: instance-type-too-small
        title: "{object} is likely to fail to install"
        require: self.?instanceType.orValue('') != 'u1.nano' || hasMemory || size(reservedMemory) > 0
        at: instanceType
        message: >-
          "u1.nano" comes with 512Mi, which the default kubelet reservations use up, and the chart then refuses it.
          Choose a larger instance_type.
        warn: true
        guards: [542d137dbf, 725685ec0c, 544de1e53f, 5e1959bc87]
      - id: replicas-order
        title: The autoscaler cannot size these nodes
        require: self.?minReplicas.orValue(0) <= self.?maxReplicas.orValue(10)
        at: minReplicas
        message: min_replicas is above max_replicas, which leaves the autoscaler no valid size. Raise max_replicas.
        warn: true
      - id: nodes-replaced
        title: Replacing the nodes of {object} can lose data
        on: update
        require: >-
          [self.?instanceType, self.?resources, self.?diskSize, self.?storageClass, self.?roles, self.?gpus].map(v,
          isSet(v) ? v : optional.none())
          == [oldSelf.?instanceType, oldSelf.?resources, oldSelf.?diskSize, oldSelf.?storageClass, oldSelf.?roles,
          oldSelf.?gpus].map(v, isSet(v) ? v : optional.none())
        message: >-
          A change to instance_type, resources, disk_size, storage_class, roles or gpus replaces these nodes. What
          is on their local disks is lost.

  max-unhealthy:
    rules:
      - id: max-unhealthy-format
        require: string(self).matches('^[0-9]+%?$')
        message: max_unhealthy must be a whole number or percentage, such as "1" or "50%".
        guards: [14a8b0d7a1, dc24ef5e89, ef03a5612d, 59bef2cb7e]

  startup-timeout:
    rules:
      - id: startup-timeout-format
        title: "{object} is likely to fail to install"
        require: self.matches(r'^(0|(\d*\.?\d+(ns|us|ms|s|m|h))*)$')
        message: >-
          node_startup_timeout is no duration, so the health check of the nodes will be refused. Write it like "10m"
          or "1h30m".
        warn: true

  # `self` is the talos block.
  talos:
    rules:
      - id: talos-version-matrix
        require: >-
          !self.version.matches(r'^v1\.13(\D|$)') || spec.version.matches(r'^v1\.3[1-6]$')
        at: version
        message: Talos v1.13 runs Kubernetes v1.31 to v1.36. Change version or talos.version.
        guards: [4ba1667fde]

  # The same block, where the chart boots nodes from it.
  talos-image:
    rules:
      - id: image-factory-url-unquoted
        require: isYAMLValue(self.imageFactoryURL + '/image')
        at: imageFactoryURL
        message: >-
          The chart pastes talos.image_factory_url into YAML without quotes, and this value breaks it. Use a plain
          URL, such as "https://factory.example.org".
      - id: talos-replaces-nodes
        title: Replacing the nodes of {object} can lose data
        on: update
        require: >-
          self.version == oldSelf.version && self.schematicID == oldSelf.schematicID
          && self.imageFactoryURL == oldSelf.imageFactoryURL
        message: >-
          A change to talos.version, talos.schematic_id or talos.image_factory_url replaces every node. What is on
          their local disks is lost.

  image-factory-ca:
    let:
      - name: hasKey
        value: self.matches('(?i)-----BEGIN [A-Z0-9 ]*PRIVATE KEY')
    # Both blame the name, because the CLI prints the source of the attribute that an error points at.
    rules:
      - id: image-factory-ca-no-key
        require: "!hasKey"
        subject: name
        message: >-
          talos.image_factory_ca holds a private key, and it is stored where others can read it. Give the
          certificates alone.
        guards: [057f77823d]
      # The chart does not decode the body, so neither does this.
      - id: image-factory-ca-pem
        let:
          - name: block
            value: r'-----BEGIN CERTIFICATE-----\s+[A-Z0-9+/=][A-Z0-9+/=\s]*-----END CERTIFICATE-----'
        require: hasKey || self.trim() == '' || self.matches('(?i)^\\s*(' + block + '\\s*)+$')
        subject: name
        message: >-
          talos.image_factory_ca must be complete PEM CERTIFICATE blocks and nothing else. Remove comments and any
          other text.
        guards: [9b6a4762cf]

  node-cores:
    rules:
      - id: whole-cores
        title: These nodes may never start
        require: "!isSet(self.?resources.?cpu) || string(self.resources.cpu).matches('^[0-9]+([.]0+)?$')"
        at: resources.cpu
        message: >-
          The chart uses resources.cpu as the core count of a virtual machine, exactly as it is written. Use a whole
          number, such as "2".
        warn: true

  # Until Cozystack v1.7, a job writes the machine configuration into a template that cannot change, and Helm does not
  # wait for that job.
  kubelet-is-fixed:
    rules:
      - id: kubelet-is-fixed
        title: The nodes of {object} would keep their kubelet settings
        on: update
        let:
          - name: settings
            value: >-
              [self, oldSelf].map(group, group.?kubelet.orValue({}).transformMap(setting, value, isSet(value)
              && value != {'evictionHardMemory': '7%', 'evictionSoftMemory': '10%'}[?setting].orValue(''), value))
        require: settings[0] == settings[1]
        at: kubelet
        message: >-
          The machine configuration of existing nodes cannot change, so new kubelet settings would never reach them. Put
          the settings in a node group or pool with a new name, and remove this one.
        refuse: true
        notInPlace: On Cozystack v1.6, `kubelet` cannot change. Put the new settings in a node group or pool with a new name.

  installer-is-fixed:
    rules:
      - id: installer-is-fixed
        title: Existing nodes keep the old installer repository
        on: update
        require: self == oldSelf
        message: >-
          A new talos.installer_repository reaches only node groups and pools that are created afterwards. Give the
          existing ones new names.
        notInPlace: On Cozystack v1.6, a new `talos.installer_repository` reaches only node groups and pools with new names.
