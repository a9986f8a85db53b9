# yaml-language-server: $schema=overrides.schema.json
kind: KubernetesNodes
typeName: kubernetes_nodes
description: A pool of worker nodes for a `cozystack_kubernetes` in the same namespace. Its name is `<cluster>-<pool>`.
writeAccess: A tenant's admin group may not write a KubernetesNodes. Use its super-admin group or its service account.
fields:
  cluster:
    description: Name of the `cozystack_kubernetes` that the nodes join.
    replace: true
    reason: The pool's name starts with it, and nodes cannot move to another cluster.
  storageClass:
    description: Storage class of the nodes' disks. Empty means the management cluster's default class.
    replace: true
    reason: An existing disk cannot change its class.
  version: >-
    Minor release of Kubernetes on the nodes. Keep it equal to the cluster's. A change replaces the nodes, with what is on
    their local disks. On Cozystack v1.6 the new nodes [still run the old kubelet](../guides/kubernetes.md#upgrading).
  roles: Roles to label the nodes with. The ingress controller runs on nodes with the role `ingress-nginx`.
  resources: CPU and memory of each node, instead of the instance type's. Set both or neither.
  podCpuLimit: Most host CPU that a node's virtual machine may use. It needs a node sized by `resources`.
  podCpuRequest: Host CPU that is reserved for a node's virtual machine. It needs a node sized by `resources`.
  maxUnavailable: Number of nodes that may be out of service while the pool's nodes are replaced.
  maxNodeProvisionTime: How long the autoscaler waits for a node that it asked for, such as `30m`.
  readyFalseTimeout: How long a node may report that it is not ready before it is replaced.
  readyUnknownTimeout: How long a node may stay silent before it is replaced.
  kernelModules: Kernel modules that the nodes load at boot. Unset leaves the choice to the chart, and `[]` loads none.
  kernelModules.*.name: Name of the module.
  kernelModules.*.parameters: Parameters of the module, each as `name=value`.
  talos: The Talos Linux that the nodes run.
  talos.sysctls: Kernel settings of the nodes, by sysctl name.
  talos.registryConfig:
    description: Credentials and TLS settings by registry host, in the form of Talos's `machine.registries.config`.
    sensitive: true
    reason: Holds registry passwords and client keys.
  osImage: Where the nodes' disk image comes from. Set one of `builtin` and `factory`.
  osImage.builtin: Clones an image that the platform already holds.
  osImage.builtin.version: Talos Linux release of the image.
  osImage.builtin.schematicID: Image Factory schematic of the image.
  osImage.factory: Downloads the image from an Image Factory.
  osImage.factory.version: Talos Linux release of the image.
  osImage.factory.schematicID: Image Factory schematic of the image.
  osImage.factory.imageFactoryURL: Base URL of the Image Factory, or of a mirror.
  substrate: What runs the nodes' virtual machines, such as `kubevirt` or `proxmox`.
  proxmox: Settings for nodes whose `substrate` is `proxmox`.
  proxmox.templateTags: Tags that select the Proxmox template to clone.
  proxmox.full: Whether each node is a full copy of the template instead of a linked clone.
  proxmox.storage: Proxmox storage that holds the disks of full clones.
  proxmox.pool: Proxmox resource pool to put the virtual machines in.
  proxmox.dnsServers: DNS servers that the nodes use.
  proxmox.network: The nodes' network interface.
  proxmox.network.bridge: Proxmox bridge to attach it to.
  proxmox.network.mtu: Largest packet size, in bytes.
  proxmox.network.vlan: VLAN tag of its traffic.
  images:
    replacedBy: Remove it. The pool's chart no longer takes an image.
let:
  - name: parent
    value: cluster.app('Kubernetes', spec.cluster)
  - name: pool
    value: name.substring(size(spec.cluster) + 1)
  - name: limit
    value: quantity(spec.podCpuLimit)
  - name: request
    value: quantity(spec.podCpuRequest)
rules:
  - id: cluster-required
    require: isSet(spec.?cluster)
    at: cluster
    message: Set cluster to the name of the Kubernetes cluster that this pool joins.
    guards: [54b1b3581d]
  - id: name-prefix
    require: spec.cluster == '' || name.startsWith(spec.cluster + '-')
    subject: name
    message: name must have the form <cluster>-<pool>.
    detail: >-
      'For example: "' + spec.cluster + '-workers".'
    guards: [ed4b70bca0]
  - id: name-collides
    title: "{object} will fail to install"
    require: >-
      !name.startsWith(spec.cluster + '-') || !has(parent.nodeGroups)
      || !(size(parent.nodeGroups) == 0 ? pool == 'md0' : pool in parent.nodeGroups)
    subject: name
    message: >-
      The cluster already has a node group of this name ("md0" is implicit while it has no other), and the chart
      refuses to take it over. Choose another name.
    warn: true
    except: [v1.7]
    guards: [b172355bc1]
  - id: version-ahead-of-cluster
    title: The nodes of {object} may fail to join
    each: version
    require: "!isSet(spec.?cluster) || !isOlder(parent.version, self)"
    message: version is ahead of the cluster, and a node must not be newer than its control plane.
    detail: "'Set it to ' + parent.version + ', or take it from the version of the cluster.'"
    warn: true
  - {use: node-sizing}
  - {use: max-unhealthy, each: maxUnhealthy}
  - {use: startup-timeout, each: nodeStartupTimeout}
  - {use: talos, each: talos}
  - {use: talos-image, each: talos}
  - {use: image-factory-ca, each: talos.imageFactoryCA}
  - {use: duration, each: readyUnknownTimeout}
  - {use: duration, each: readyFalseTimeout}
  - {use: duration, each: maxNodeProvisionTime}
  - id: os-image-one-source
    each: osImage
    require: "!(has(self.builtin) && has(self.factory))"
    message: Set only one of os_image.builtin and os_image.factory.
  - id: pod-cpu-needs-resources
    require: >-
      !has(spec.podCpuLimit) && !has(spec.podCpuRequest) || !isSet(spec.?instanceType)
      || isSet(spec.?resources.?cpu) && isSet(spec.?resources.?memory)
    at: resources
    message: >-
      pod_cpu_limit and pod_cpu_request do not go with nodes that instance_type sizes. Set resources.cpu and
      resources.memory.
  - id: pod-cpu-limit-range
    each: podCpuLimit
    require: limit > 0.0 || limit == 0.0 && has(spec.podCpuRequest)
    message: pod_cpu_limit must be above zero. To have no limit, set both it and pod_cpu_request to 0.
  - id: pod-cpu-request-range
    each: podCpuRequest
    require: request >= 0.0 && (!has(spec.podCpuLimit) || request <= limit && (request > 0.0 || limit == 0.0))
    message: >-
      pod_cpu_request must lie between zero and pod_cpu_limit, and beside a limit it may be 0 only if that is 0 too.
  - {use: needed, each: [images, maxUnhealthy, talos, version]}
  - {use: unquoted, each: [gpus.*.name, nodeStartupTimeout]}
  - {use: unquoted-within, each: [talos.schematicID, talos.version]}
  - {use: node-cores, except: [v1.7]}
  - id: whole-cores-required
    each: resources.cpu
    require: "!isSet(self) || string(self).matches('^[0-9]+([.]0+)?$')"
    message: resources.cpu is the core count of a virtual machine. Use a whole number, such as "2".
    since: v1.7
  - {use: node-quota}
  - {use: kubelet-is-fixed, except: [v1.7]}
  - {use: installer-is-fixed, each: talos.installerRepository, except: [v1.7]}
  - id: version-replaces-nodes
    title: Replacing the nodes of {object} can lose data
    on: update
    each: version
    require: self == oldSelf
    message: >-
      A new version replaces the nodes of this pool, and what is on their local disks is lost. Move such data to
      persistent volumes first.
  - id: version-keeps-kubelet
    title: The nodes of {object} stay on the old Kubernetes version
    on: update
    each: version
    require: self == oldSelf
    message: >-
      The machine configuration of an existing pool cannot change, so its new nodes start the old kubelet. To upgrade
      them, create a pool under a new name and destroy this one.
    notInPlace: On Cozystack v1.6 a new `version` does not reach the pool's kubelets. Create a pool under a new name.
    except: [v1.7]
  - id: machine-config-replaces-nodes
    title: Replacing the nodes of {object} can lose data
    on: update
    require: >-
      [spec, old].map(pool, [pool.?kubelet, pool.?kernelModules, pool.?osImage, pool.?logSerialConsole, pool.?podCpuLimit,
      pool.?podCpuRequest, pool.talos.?installerRepository, pool.talos.?registryMirrors]).distinct().size() == 1
    message: >-
      A change to kubelet, kernel_modules, os_image, log_serial_console, pod_cpu_limit, pod_cpu_request,
      talos.installer_repository or talos.registry_mirrors replaces the nodes of this pool. What is on their local disks is lost.
    since: v1.7
  # Helm does not wait for a pool's nodes, so one with no cluster is ready all the same.
  - id: cluster-missing
    title: "{object} will get no nodes"
    on: create
    require: "!isSet(spec.?cluster) || cluster.apps('Kubernetes').exists(other, other.metadata.name == spec.cluster)"
    at: cluster
    message: >-
      This namespace has no Kubernetes cluster of that name. Correct cluster or, if this apply creates the cluster, take
      it from the name of that resource.
    warn: true
