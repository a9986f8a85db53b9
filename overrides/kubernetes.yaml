# yaml-language-server: $schema=overrides.schema.json
kind: Kubernetes
description: >-
  A Kubernetes cluster whose control plane runs as pods and whose nodes are virtual machines.
  It starts only once its tenant, or an ancestor, has an etcd.
fields:
  version: Minor release of Kubernetes. A change replaces the nodes of `node_groups` one after another.
  host: Public host name of the API server. Empty means `kubernetes-<name>` under the tenant's domain.
  storageClass: Storage class of the management cluster for this cluster's persistent volumes, and for the disks of node groups that name none.

  nodeGroups:
    description: Groups of worker nodes, by name. With none, the chart makes a group `md0`, and the first one given here deletes it.
    replacedBy: >-
      Use one `cozystack_kubernetes_nodes` for each group. The platform's upgrade turns every group into a pool
      named `<cluster>-<group>` and keeps its nodes: import each pool, move the group's lines to it, and delete `node_groups`.
  nodeGroups.*:
    warnOnRemove: On a release that has node groups, the group's nodes are deleted, with all that is stored on their disks.
  nodeGroups.*.maxUnhealthy: This group's own value for `node_health_check.max_unhealthy`.
  nodeGroups.*.nodeStartupTimeout: This group's own value for `node_health_check.node_startup_timeout`.
  nodeHealthCheck:
    description: When unhealthy nodes are replaced, for the groups that do not say so themselves.
    replacedBy: Set `max_unhealthy` and `node_startup_timeout` on each `cozystack_kubernetes_nodes` of the cluster, and delete `node_health_check`.
  talos:
    description: The Talos Linux image that the nodes boot. A change replaces the nodes.
    replacedBy: Move these lines to `talos` on each `cozystack_kubernetes_nodes` of the cluster.

  controlPlane: The pods that run the control plane.
  controlPlane.replicas: Number of control plane pods.
  controlPlane.apiServer: The API server.
  controlPlane.apiServer.extraArgs: More command-line flags. With OIDC on, `--oidc-*` and `--authentication-config` are the chart's.
  controlPlane.apiServer.extraVolumes: More volumes for the pod, each a Kubernetes volume with a `name` and either `configMap` or `secret`.
  controlPlane.apiServer.extraVolumeMounts: Where to mount `extra_volumes`, each a Kubernetes volume mount.
  controlPlane.controllerManager: The controller manager.
  controlPlane.scheduler: The scheduler.
  controlPlane.konnectivity: The tunnel through which the API server reaches nodes and pods.
  controlPlane.konnectivity.server: The tunnel's end in the control plane.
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
outputs:
  kubeconfig:
    description: Administrator's kubeconfig, which points at the cluster's public host name.
    type: string
    sensitive: true
    value: cluster.secret(release + '-admin-kubeconfig')['super-admin.conf']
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
    description: Kubeconfig that signs in through the platform's Keycloak. Null unless `oidc.mode` is `System` and the cluster is up.
    type: string
    sensitive: true
    optional: true
    when: spec.?oidc.?mode.orValue('') == 'System'
    # The Secret holds a placeholder until a job has read the cluster's CA.
    value: |
      cel.bind(config, cluster.secret(release + '-oidc-kubeconfig').kubeconfig,
        config.contains('certificate-authority-data') ? config : dyn(null))
    changesWith: [oidc.mode, host]
