# yaml-language-server: $schema=overrides.schema.json
kind: Kubernetes
description: >-
  A Kubernetes cluster whose control plane runs as pods and whose nodes are virtual machines.
  It starts only once its tenant, or an ancestor, has an etcd. See [Kubernetes clusters](../guides/kubernetes.md).
fields:
  version: >-
    Minor release of Kubernetes. A change replaces the nodes of `node_groups`, with what is on their local disks. On
    Cozystack v1.6 the new nodes [still run the old kubelet](../guides/kubernetes.md#upgrading).
  host: Public host name of the API server. Empty means `kubernetes-<name>` under the tenant's domain.
  storageClass: Storage class of the management cluster for this cluster's persistent volumes, and for the disks of node groups that name none.

  nodeGroups:
    description: Groups of worker nodes, by name. With none, the chart makes a group `md0`, and the first one given here deletes it.
    replacedBy: >-
      Use one `cozystack_kubernetes_nodes` for each group. The platform's upgrade turns every group into a pool
      named `<cluster>-<group>`: import each pool, move the group's lines to it, and delete `node_groups`.
  nodeGroups.*:
    warnOnRemove:
      title: Removing a node group of {object} can lose data
      text: >-
        On a release that has node groups, the group's nodes are deleted, with all that is stored on their disks.
  nodeGroups.*.maxUnhealthy: This group's own value for `node_health_check.max_unhealthy`.
  nodeGroups.*.nodeStartupTimeout: This group's own value for `node_health_check.node_startup_timeout`.
  nodeHealthCheck:
    description: When unhealthy nodes are replaced, for the groups that do not say so themselves.
    replacedBy: Set `max_unhealthy` and `node_startup_timeout` on each `cozystack_kubernetes_nodes` of the cluster, and delete `node_health_check`.
  talos:
    description: The Talos Linux image that the nodes of `node_groups` boot. A change replaces those nodes. A pool has its own `talos`.
    replacedBy: Move these lines to `talos` on each `cozystack_kubernetes_nodes` of the cluster.

  controlPlane: The pods that run the control plane.
  controlPlane.replicas: How many pods run the control plane.
  controlPlane.apiServer: The API server.
  controlPlane.apiServer.extraArgs: More command-line flags. With OIDC on, `--oidc-*` and `--authentication-config` are the chart's.
  controlPlane.apiServer.extraVolumes: More volumes for the pod, each a Kubernetes volume with a `name` and either `configMap` or `secret`.
  controlPlane.apiServer.extraVolumeMounts: Where to mount `extra_volumes`, each a Kubernetes volume mount.
  controlPlane.controllerManager: The controller manager.
  controlPlane.scheduler: The scheduler.
  controlPlane.konnectivity: The tunnel through which the API server reaches nodes and pods.
  controlPlane.konnectivity.server: The tunnel's end in the control plane.
  images:
    replacedBy: Remove it. The chart no longer takes images, and ignores those that are stored.
  images.talosCsrSigner: Image of the control plane sidecar that signs the nodes' Talos certificates.
  images.waitForKubeconfig:
    description: Image with a shell, for the init containers that wait until the cluster has a kubeconfig.
    sensitive: false
    reason: Names an image.

  oidc: Single sign-on to the cluster's API.
  oidc.users.*.role: What the person may do in the whole cluster. `admin` may do everything, and `view` may read.
  oidc.customConfig.config:
    description: An `AuthenticationConfiguration` for the API server, as YAML.
    sensitive: true
    reason: The chart keeps it in a Secret, and it may hold credentials.

  addons: Software that the platform installs in the cluster.
  addons.certManager: cert-manager, which issues TLS certificates.
  addons.certManager.enabled: Whether cert-manager is installed.
  addons.certManager.valuesOverride: Helm values to merge over the platform's for cert-manager.
  addons.cilium: Cilium, the pod network. It is always installed.
  addons.cilium.valuesOverride: Helm values to merge over the platform's for Cilium.
  addons.coredns: CoreDNS, the cluster's name server. It is always installed.
  addons.coredns.valuesOverride: Helm values to merge over the platform's for CoreDNS.
  addons.fluxcd:
    description: Flux, which applies manifests and charts from repositories.
    replacedBy: Remove it, and install Flux in the cluster yourself, for example with the `helm` provider and this resource's `credentials`.
  addons.fluxcd.enabled: Whether Flux is installed.
  addons.fluxcd.valuesOverride: Helm values to merge over the platform's for Flux.
  addons.gatewayAPI: The Gateway API.
  addons.gatewayAPI.enabled: Whether its resource definitions are installed and Cilium serves them.
  addons.gpuOperator: NVIDIA's GPU Operator, which sets up drivers on nodes with GPUs.
  addons.gpuOperator.enabled: Whether the operator is installed.
  addons.gpuOperator.valuesOverride: Helm values to merge over the platform's for the operator.
  addons.hami: HAMi, which lets pods share a GPU.
  addons.hami.enabled: Whether HAMi is installed. It needs `gpu_operator`.
  addons.hami.valuesOverride: Helm values to merge over the platform's for HAMi.
  addons.ingressNginx: The NGINX ingress controller.
  addons.ingressNginx.enabled: Whether the controller is installed. It needs nodes with the role `ingress-nginx`.
  addons.ingressNginx.exposeMethod: How traffic reaches the controller. `Proxied` goes through the tenant's ingress, and `LoadBalancer` gives it an address of its own.
  addons.ingressNginx.hosts: Host names that the tenant's ingress passes on to this cluster, when `expose_method` is `Proxied`.
  addons.ingressNginx.valuesOverride: Helm values to merge over the platform's for the controller.
  addons.monitoringAgents: Agents that send the cluster's metrics and logs to the tenant's monitoring.
  addons.monitoringAgents.enabled: Whether the agents are installed.
  addons.monitoringAgents.valuesOverride: Helm values for the agents. The chart of v1.6.2 does not apply them.
  addons.ouroboros: Ouroboros, which lets pods reach the cluster's own public host names when the ingress expects the PROXY protocol.
  addons.ouroboros.enabled: Whether Ouroboros is installed. It needs `ingress_nginx`.
  addons.ouroboros.valuesOverride: Helm values to merge over the platform's for Ouroboros.
  addons.velero: Velero, which backs up the cluster's objects and volumes.
  addons.velero.enabled: Whether Velero is installed.
  addons.velero.valuesOverride:
    description: Helm values to merge over the platform's for Velero.
    sensitive: true
    reason: Velero's values carry the credentials of its object store.
  addons.verticalPodAutoscaler: The Vertical Pod Autoscaler, which is installed with `monitoring_agents`.
  addons.verticalPodAutoscaler.valuesOverride: Helm values to merge over the platform's for the autoscaler.
  controlPlane.apiServer.admissionControllers: Admission plugins that the API server enables. Empty keeps the control plane's default set.
  controlPlane.kubelet: How the control plane reaches the nodes' kubelets.
  controlPlane.kubelet.preferredAddressTypes: Kinds of node address to try, in order. Empty leaves the choice to the chart.

  substrate: What runs the nodes' virtual machines, `kubevirt` in the management cluster or an outside `proxmox`. The cluster's pools must have the same.
  proxmox: Settings for a cluster whose `substrate` is `proxmox`.
  proxmox.allowedNodes: Proxmox hosts that may run the cluster's virtual machines.
  proxmox.dnsServers: DNS servers that the nodes use.
  proxmox.insecure: Whether to accept any certificate from the Proxmox API.
  proxmox.ipv4Config: The addresses that nodes get.
  proxmox.ipv4Config.addresses: Addresses or ranges to hand out.
  proxmox.ipv4Config.gateway: Address of the nodes' default router.
  proxmox.ipv4Config.prefix: Prefix length of the nodes' network.
  proxmox.ccm: The cloud controller manager, which tells the cluster where each node runs.
  proxmox.ccm.credentialsSecretName:
    description: Existing Secret with its credentials for the Proxmox API.
    sensitive: false
    reason: Names a Secret.
  proxmox.csi: The driver that gives pods volumes on Proxmox storage.
  proxmox.csi.enabled: Whether the driver is installed.
  proxmox.csi.credentialsSecretName:
    description: Existing Secret with its credentials for the Proxmox API.
    sensitive: false
    reason: Names a Secret.
  proxmox.csi.storageClasses: Storage classes to create in the cluster.
  proxmox.csi.storageClasses.*.name: Name of the class.
  proxmox.csi.storageClasses.*.storage: Proxmox storage that holds its volumes.
  proxmox.csi.storageClasses.*.fstype: File system of its volumes, such as `ext4`.
  proxmox.csi.storageClasses.*.reclaimPolicy: What happens to a volume once its claim is deleted, `Delete` or `Retain`.
  proxmox.csi.storageClasses.*.ssd: Whether nodes see its volumes as solid-state disks.
outputs:
  kubeconfig:
    description: >-
      Administrator's kubeconfig, which points at the cluster's public host name. That needs
      [an ingress and a DNS record](../guides/kubernetes.md#reaching-the-api).
    type: string
    sensitive: true
    value: cluster.secret(release + '-admin-kubeconfig')['super-admin.conf']
    cure: A cluster gets no control plane until its tenant, or one above it, has etcd on. Check that first.
    changesWith: [host]
  credentials:
    description: The parts of `kubeconfig`, with certificates and key as PEM, as the `kubernetes` and `helm` providers take them.
    type: object({host = string, cluster_ca_certificate = string, client_certificate = string, client_key = string})
    sensitive: true
    value: |
      cel.bind(config, fromYAML(cluster.secret(release + '-admin-kubeconfig')['super-admin.conf']), {
        'host': config.clusters[0].cluster.server,
        'cluster_ca_certificate': string(base64.decode(config.clusters[0].cluster['certificate-authority-data'])),
        'client_certificate': string(base64.decode(config.users[0].user['client-certificate-data'])),
        'client_key': string(base64.decode(config.users[0].user['client-key-data']))
      })
    changesWith: [host]
  oidc_kubeconfig:
    description: Kubeconfig that signs in through the platform's Keycloak. Null unless `oidc.mode` is `System`.
    type: string
    sensitive: true
    when: spec.?oidc.?mode.orValue('') == 'System'
    # The Secret holds a placeholder until a job has read the cluster's CA.
    value: |
      [cluster.secret(release + '-oidc-kubeconfig').kubeconfig].filter(config, config.contains('certificate-authority-data'))[0]
    changesWith: [oidc.mode, host]
  url:
    description: Public URL of the API server. Unlike `credentials`, it is not sensitive.
    type: string
    optional: true
    # Kamaji makes the Ingress, some time after the release is ready.
    value: |
      'https://' + (isSet(spec.?host) ? spec.host :
        cluster.optionalObject('networking.k8s.io/v1', 'ingresses', release).optMap(ingress, ingress.spec.rules[0].host)
          .orValue(release + '.' + cluster.within('').object('core.cozystack.io/v1alpha1', 'tenantnamespaces', ns)
            .metadata.labels['namespace.cozystack.io/host']))
    changesWith: [host]
let:
  - name: volumeNames
    value: "spec.controlPlane.apiServer.?extraVolumes.orValue([]).map(v, isSet(v.?name) ? string(v.name) : '')"
  - name: oidc
    value: spec.?oidc.?mode.orValue('None') != 'None'
  - name: pools
    value: cluster.apps('KubernetesNodes').filter(pool, pool.spec.?cluster.orValue('') == name)
rules:
  - id: name-leaves-room-for-pools
    require: size(name) <= 32
    subject: name
    message: name may have at most 32 characters, to leave room in the names of its node pools.
    since: v1.7
  - id: host-unquoted
    each: host
    require: self == '' || isYAMLValue(self + ':443')
    message: >-
      The chart pastes host into YAML without quotes, and this value breaks it. Use a plain host name, with no
      wildcard.
  - {use: node-sizing, each: nodeGroups.*}
  - id: no-ephemeral-storage
    each: nodeGroups.*
    require: "!('ephemeralStorage' in self)"
    message: A node group no longer takes "ephemeralStorage". Remove it, and set disk_size.
    guards: [873888ed68]
  - {use: max-unhealthy, each: nodeGroups.*.maxUnhealthy, since: v1.6.2}
  # The chart reads it only for a group that has none of its own.
  - id: default-max-unhealthy-format
    each: nodeHealthCheck.maxUnhealthy
    require: >-
      string(self).matches('^[0-9]+%?$') || isSet(spec.?nodeGroups)
      && spec.nodeGroups.all(n, group, has(group.maxUnhealthy))
    message: node_health_check.max_unhealthy must be a whole number or percentage, such as "1" or "50%".
    since: v1.6.2
    guards: [14a8b0d7a1, dc24ef5e89]
  - {use: startup-timeout, each: nodeGroups.*.nodeStartupTimeout}
  - {use: startup-timeout, each: nodeHealthCheck.nodeStartupTimeout}
  - {use: talos, each: talos, since: v1.6.2}
  - {use: talos-image, each: talos, since: v1.6.2, except: [v1.7]}
  - {use: image-factory-ca, each: talos.imageFactoryCA}
  - id: volume-name-required
    each: controlPlane.apiServer.extraVolumes.*
    require: isSet(self.?name)
    message: Each of control_plane.api_server.extra_volumes needs a "name".
    since: v1.6.2
    guards: [4381cf122b]
  - id: volume-name-reserved
    each: controlPlane.apiServer.extraVolumes.*
    require: "!(volumeNames[key] in ['talos-ca', 'talos-tls-cert'])"
    message: >-
      The chart has volumes named "talos-ca" and "talos-tls-cert". Rename this one of
      control_plane.api_server.extra_volumes.
    since: v1.6.2
    guards: [8fd941ebff]
  - id: volume-name-unique
    each: controlPlane.apiServer.extraVolumes.*
    require: volumeNames[key] == '' || !(volumeNames[key] in volumeNames.slice(0, key))
    message: An earlier one of control_plane.api_server.extra_volumes has the same name. Rename this one.
    since: v1.6.2
    guards: [1a5ea80b34]
  - id: volume-one-source
    each: controlPlane.apiServer.extraVolumes.*
    require: self.filter(k, k != 'name') in [['configMap'], ['secret']]
    message: >-
      Each of control_plane.api_server.extra_volumes takes a "name" and exactly one source, either "configMap" or
      "secret".
    since: v1.6.2
    guards: [b2d956931f, 403d05c591]
  - id: mount-name-required
    each: controlPlane.apiServer.extraVolumeMounts.*
    require: isSet(self.?name)
    message: Each of control_plane.api_server.extra_volume_mounts needs a "name".
    since: v1.6.2
    guards: [fdafec0913]
  - id: mount-needs-volume
    each: controlPlane.apiServer.extraVolumeMounts.*
    require: "!isSet(self.?name) || string(self.name) in volumeNames"
    message: >-
      This one of control_plane.api_server.extra_volume_mounts names no volume. Add it to
      control_plane.api_server.extra_volumes.
    since: v1.6.2
    guards: [2944bcb0dc]
  - id: oidc-reserved-volume
    each: controlPlane.apiServer.extraVolumes.*
    require: "!oidc || volumeNames[key] != 'authentication-config'"
    message: >-
      Unless oidc.mode is "None", the chart has a volume named "authentication-config". Rename this one of
      control_plane.api_server.extra_volumes.
    since: v1.6.2
    guards: [bbb5f04a1d]
  - id: oidc-reserved-args
    each: controlPlane.apiServer.extraArgs.*
    require: "!oidc || !self.matches('^--(oidc-|authentication-config)')"
    message: >-
      Unless oidc.mode is "None", the chart configures authentication itself. Remove the --oidc-* and
      --authentication-config flags from control_plane.api_server.extra_args.
    since: v1.6.2
    guards: [02588d1a69, 7bb5d37cee]
  - {use: oidc-custom-config, each: oidc, since: v1.6.2}
  - id: hami-needs-gpu-operator
    each: addons
    require: "!self.hami.enabled || self.gpuOperator.enabled"
    at: hami.enabled
    message: addons.hami needs the GPU operator. Set addons.gpu_operator.enabled = true.
    guards: [de7b6e84dc]
  - id: ouroboros-needs-ingress
    each: addons
    require: "!self.ouroboros.enabled || self.ingressNginx.enabled"
    at: ouroboros.enabled
    message: addons.ouroboros works on the ingress controller. Set addons.ingress_nginx.enabled = true.
    guards: [a2b8bfc5ae]
  - id: ouroboros-override-shape
    each: addons.ouroboros.valuesOverride
    require: >-
      [self.?ouroboros, self.?ouroboros.?controller, self.?ouroboros.?controller.?gatewayApi].all(v, !isSet(v)
      || type(v.value()) == map)
    message: >-
      In addons.ouroboros.values_override, "ouroboros", its "controller" and the "gatewayApi" below that must be
      objects.
  - id: ouroboros-gateway-api
    each: addons.ouroboros.valuesOverride
    let:
      - name: enabled
        value: self.?ouroboros.?controller.?gatewayApi.?enabled
    require: >-
      spec.addons.gatewayAPI.enabled || !isSet(enabled)
      || !(string(enabled.value()).lowerAscii() in ['true', '1', 'yes', 'on', 'y'])
    message: >-
      addons.ouroboros.values_override turns the Gateway API on, which needs its CRDs. Set
      addons.gateway_api.enabled = true.
    guards: [8b51143087]
  # Pools are planned after their cluster, so the role is missed only where there are other nodes.
  - id: ingress-needs-role
    title: The ingress controller of {object} has no nodes to run on
    each: addons.ingressNginx.enabled
    let:
      - name: groups
        value: "cluster.atLeast('v1.7.0') ? [] : spec.?nodeGroups.orValue({}).transformList(n, group, group)"
      - name: implicitGroup
        value: size(groups) == 0 && !cluster.atLeast('v1.7.0')
    require: >-
      !self || implicitGroup || groups.exists(group, 'ingress-nginx' in group.?roles.orValue([]))
      || pools.exists(pool, 'ingress-nginx' in pool.spec.?roles.orValue([]))
      || size(pools) == 0 && groups.all(group, group.?maxReplicas.orValue(10) == 0)
    message: >-
      The ingress controller runs only on nodes with its role. Add "ingress-nginx" to the roles of one of
      node_groups, or of a node pool, unless this apply already does.
    warn: true
  - id: ingress-hosts-unused
    title: These hosts will not reach {object}
    each: addons.ingressNginx
    require: "!isSet(self.?hosts) || self.exposeMethod == 'Proxied'"
    at: hosts
    message: >-
      The chart ignores addons.ingress_nginx.hosts unless addons.ingress_nginx.expose_method is "Proxied". Remove them, and
      point their DNS records at the controller's own load balancer.
    warn: true
  - id: agent-values-ignored
    title: These values have no effect
    each: addons.monitoringAgents.valuesOverride
    require: "!isSet(self)"
    message: The chart does not apply addons.monitoring_agents.values_override. Remove it.
    warn: true
    except: [v1.7]
  - id: implicit-group-deleted
    title: Adding the first node group can lose data
    on: update
    each: nodeGroups
    require: size(oldSelf) > 0 || size(self) == 0 || 'md0' in self
    message: >-
      While node_groups is empty the cluster runs an implicit group, "md0". The first group that you add deletes it
      with its nodes. To keep it, add "md0" to node_groups with roles = ["ingress-nginx"].
    since: v1.6.2
    except: [v1.7]
  - id: implicit-group-returns
    title: "{object} gets a node group that you did not configure"
    on: update
    each: nodeGroups
    require: size(oldSelf) == 0 || size(self) > 0
    message: >-
      With node_groups empty, the chart runs an implicit group, "md0", of up to 10 nodes. To have no nodes, keep a
      group with max_replicas = 0.
    since: v1.6.2
    except: [v1.7]
  - id: version-downgrade
    title: "{object} cannot be downgraded"
    on: update
    each: version
    require: "!isOlder(self, oldSelf)"
    message: Kubernetes does not support a downgrade of its control plane.
    detail: "'Keep version at ' + oldSelf + ', or create a new cluster.'"
    refuse: true
    notInPlace: "`version` cannot go down. Create a new cluster."
  - id: host-changes
    title: The kubeconfigs of {object} stop working
    on: update
    each: host
    require: self == oldSelf
    message: A new host moves the API server to another address, so the kubeconfigs in use stop working. Make its DNS record first, and hand out the new kubeconfig.
  - id: version-skips-minor
    title: "{object} cannot skip a version"
    on: update
    each: version
    let:
      - name: next
        value: "'v1.' + string(int(oldSelf.split('.')[1]) + 1)"
    require: "!isOlder(next, self)"
    message: Kubernetes is upgraded one minor version at a time, and the control plane refuses a longer step.
    detail: "'Set version to ' + next + ' and apply that first.'"
    refuse: true
    notInPlace: "`version` rises by one minor release in each apply."
  - id: addon-turned-off
    title: Turning an add-on off can lose data
    on: update
    each: addons.*.enabled
    require: self || !oldSelf || key in ['gatewayAPI', 'monitoringAgents'] && cluster.atLeast('v1.7.0')
    message: >-
      Turning an add-on off uninstalls it from the cluster. That deletes its resource definitions, and with them every
      object of their kinds. Export those that you need first.
  - use: object-names
    each: nodeGroups
    let:
      - {name: objectNames, value: "self.map(group, release + '-' + group)"}
      - {name: longest, value: "63"}
  - use: name-likely-too-long
    since: v1.6.2
    let:
      - {name: longest, value: "63 - size('-bootstrap-token-tenant')"}
      - name: why
        value: >-
          'The Job that lets nodes join is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: needed, each: [addons, controlPlane, images, oidc, talos, version]}
  - {use: needed, each: nodeHealthCheck}
  - {use: unquoted, each: [nodeGroups.*.gpus.*.name, nodeGroups.*.nodeStartupTimeout]}
  - use: unquoted
    each: nodeHealthCheck.nodeStartupTimeout
    when: "!isSet(spec.?nodeGroups) || spec.nodeGroups.exists(n, group, !has(group.nodeStartupTimeout))"
  - {use: unquoted-within, each: [talos.schematicID, talos.version], except: [v1.7]}
  - {use: node-cores, each: nodeGroups.*}
  - {use: node-quota, each: nodeGroups.*}
  - {use: kubelet-is-fixed, each: nodeGroups.*, since: v1.6.2, except: [v1.7]}
  - {use: installer-is-fixed, each: talos.installerRepository, since: v1.6.2, except: [v1.7]}
  - id: version-replaces-nodes
    title: Replacing the nodes of {object} can lose data
    on: update
    each: version
    require: &keepsNodes >-
      self == oldSelf || size(old.nodeGroups) > 0 && spec.nodeGroups.all(n, group,
      !(n in old.nodeGroups) || group.?maxReplicas.orValue(10) == 0)
    message: >-
      A new version replaces the nodes of node_groups, and what is on their local disks is lost. Move such data to
      persistent volumes first.
    except: [v1.7]
  - id: version-keeps-kubelet
    title: The nodes of {object} stay on the old Kubernetes version
    on: update
    each: version
    require: *keepsNodes
    message: >-
      The control plane gets the new version, but the machine configuration of an existing node group cannot change, so its
      new nodes start the old kubelet. To upgrade them, give each of node_groups a new name.
    notInPlace: On Cozystack v1.6 a new `version` does not reach the kubelets of existing node groups. Give the groups new names.
    since: v1.6.2
    except: [v1.7]
  - id: oidc-role-is-fixed
    title: A user of {object} would keep the old role
    on: update
    each: oidc.users.*
    let:
      - {name: people, value: "counts(old.oidc.?users.orValue([]).map(user, user.email))"}
      - {name: grants, value: "counts(old.oidc.?users.orValue([]).map(user, user.email + ' ' + user.?role.orValue('')))"}
    require: "!oidc || old.oidc.mode == 'None' || !(self.email in people) || self.email + ' ' + self.?role.orValue('') in grants"
    at: role
    message: >-
      The chart's job cannot change the role of an existing binding, so the update fails and the old role stays. Remove
      the person from oidc.users and apply, then add them again with the new role.
    refuse: true
    notInPlace: The `role` of one of `oidc.users` cannot change. Remove the person, apply, and add them again.
  - {use: oidc-users, each: oidc}
  - id: control-plane-flag
    each: controlPlane.apiServer.extraArgs.*
    require: self.split('=')[0] != '--etcd-servers'
    message: The control plane sets "--etcd-servers" itself. Remove it from control_plane.api_server.extra_args.
    since: v1.7
  - id: protected-pool
    title: Destroying {object} would lose the nodes of a protected pool
    on: destroy
    let:
      - name: protected
        value: pools.filter(pool, isProtected(pool)).map(pool, pool.metadata.name).sort()
    require: size(protected) == 0
    message: >-
      The nodes of a pool are deleted with their cluster. To destroy the cluster, first set deletion_protection = false on
      the pool, and apply that.
    detail: "'Protected: KubernetesNodes ' + protected.join(', KubernetesNodes ') + '.'"
    guardsData: true
  - id: pools-left-behind
    title: Destroying {object} can lose data on the nodes of its pools
    on: destroy
    require: size(pools) == 0 || pools.exists(pool, isProtected(pool))
    message: >-
      The nodes of a pool are deleted with their cluster, and the pool stays behind with none. Destroy the pools first,
      unless this apply already does.
    detail: "'Its pools are: ' + pools.map(pool, pool.metadata.name).sort().join(', ') + '.'"
