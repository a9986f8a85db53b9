# yaml-language-server: $schema=overrides.schema.json
kind: Tenant
description: >-
  An isolated namespace for applications and further tenants, with its own access groups and quotas.
  Its name has only lower-case letters and digits. Destroying it deletes every application in it.
writeAccess: >-
  A tenant's admin group may not write a Tenant. Use its super-admin group or its service account.
  Only a cluster admin may set, change or remove `host`.
ownNamespace: namespace
holdsWorker:
  reason: Its chart waits for the releases of its modules.
workloads:
  when: "false"
  reason: The chart has no WorkloadMonitor.
omitToDelete:
  fields: [resourceQuotas]
  reason: The server refuses any write of a tenant whose quota no longer fits its parent.
fields:
  host: Domain under which the tenant's applications are published. Empty means the tenant's name under its parent's domain. Only a cluster admin may change it.
  etcd: Whether the tenant has its own etcd for its Kubernetes clusters, instead of an ancestor's. Turning it off deletes that etcd's data.
  monitoring: Whether the tenant has its own monitoring, instead of an ancestor's. Turning it off deletes its metrics and logs.
  ingress: Whether the tenant has its own ingress controller, instead of an ancestor's.
  seaweedfs: Whether the tenant has its own S3 service, instead of an ancestor's. Turning it off deletes the objects in its buckets.
  computeplane: Whether the platform runs a separate Kubernetes cluster for the tenant. The platform must have that package installed.
  gateway:
    description: Whether the tenant has its own Gateway. Unset and `false` both use the nearest ancestor's.
    threeState: true
    reason: The chart tells an absent key from false, and its schema has no default.
  resourceQuotas: >-
    Upper bounds for the tenant and those below it, by resource, such as `cpu`, `memory`, `storage`, `pods`,
    `services.loadbalancers` or `nvidia.com/gpu`. With any bound, a container that sets no limits gets 250m of CPU and 128Mi.
  schedulingClass: Scheduling class that places the tenant's pods. It is ignored when the parent has one.
  gatewayClass: GatewayClass of the tenant's own Gateway. Empty leaves the choice to the platform.
  tracingCentral: >-
    Whether the tenant's traces go to the store that the root tenant shares. It needs `monitoring` here, and
    `tracing_central_host` on the root tenant's `cozystack_monitoring`.
outputs:
  status_namespace:
    description: The tenant's own namespace, to give as `namespace` to the applications in it.
    type: string
    value: status['namespace']
  version:
    description: Version of the tenant's chart, the same as `chart_version`.
    type: string
    optional: true
    value: status.version
let:
  - name: own
    value: "(ns == 'tenant-root' ? 'tenant' : ns) + '-' + name"
  # The keys that Kubernetes knows after the chart has prefixed them. It takes any key with a slash.
  - name: quotaKeys
    value: >-
      ['cpu', 'memory', 'storage', 'ephemeral-storage', 'pods', 'services', 'services.loadbalancers',
      'services.nodeports', 'configmaps', 'secrets', 'persistentvolumeclaims', 'replicationcontrollers', 'resourcequotas']
  # A tenant's rights live in its namespace, so all is forbidden there until the first install has made it.
  - name: lacksNamespace
    value: >-
      !oldStatus.?conditions.orValue([]).exists(c, c.type == 'Released' && c.reason != 'InstallFailed')
      && isForbidden(cluster.within(own).apps('Tenant'))
  - name: keepsGateway
    value: isSet(spec.?gateway) || !isSet(old.?gateway)
  - name: gateways
    value: cluster.within(own).list('gateway.cozystack.io/v1alpha1', 'tenantgateways')
rules:
  - id: name-no-dash
    require: "!name.contains('-')"
    subject: name
    message: Dashes separate the levels of nested tenants, so name may hold only lower-case letters and digits.
    refusedBy: the API server
    guards: ["5908461737"]
  - id: namespace-prefix
    require: ns.startsWith('tenant-')
    subject: namespace
    message: namespace must be that of the parent tenant, such as "tenant-root".
    guards: [6e7f982509]
  - id: namespace-length
    require: size(own) <= 63
    subject: name
    message: name is too long for this parent, as the namespace of a tenant may have at most 63 characters.
    detail: >-
      'It would be "' + own + '".'
    refusedBy: the API server
  - id: quota-flat-keys
    each: resourceQuotas.*
    require: "!(key in ['limits', 'requests'])"
    message: >-
      resource_quotas is a flat map, from which the chart derives limits and requests. Use keys such as "cpu" and
      "memory".
    guards: [8985d610a6]
  - id: quota-key-unknown
    each: resourceQuotas.*
    require: key in quotaKeys + ['limits', 'requests'] || key.contains('/') || key.startsWith('hugepages-')
    message: >-
      Kubernetes has no quota for this key of resource_quotas. Use a key such as "cpu", "memory", "storage", "pods",
      "services.loadbalancers" or "nvidia.com/gpu", with no "requests." or "limits." before it.
    refusedBy: Kubernetes
  - id: quota-key-prefixed
    title: This quota limits nothing
    each: resourceQuotas.*
    require: "!key.matches('^((limits|requests)[.].*/|count/|.*[.]storageclass[.]storage[.]k8s[.]io/)')"
    message: >-
      The chart puts "requests." and "limits." before this key of resource_quotas, and the result matches no resource.
      Name a device without a prefix, as in "nvidia.com/gpu". Object counts and storage classes cannot be limited here.
    warn: true
  - id: quota-hugepages
    each: resourceQuotas.*
    require: "!key.startsWith('hugepages-') || cluster.atLeast('v1.6.5')"
    message: >-
      The chart turns a hugepages key of resource_quotas into one that Kubernetes refuses. Remove it until the platform
      runs Cozystack v1.6.6 or v1.7.2.
    refusedBy: Kubernetes
    except: [v1.7]
  # A cluster shows no sign of v1.6.6.
  - id: quota-hugepages-unsure
    title: "{object} may fail to install with this quota"
    each: resourceQuotas.*
    require: "!key.startsWith('hugepages-') || !cluster.atLeast('v1.6.5') || cluster.atLeast('v1.7.2')"
    message: >-
      A hugepages key of resource_quotas works from Cozystack v1.6.6 and v1.7.2. On v1.6.5, v1.7.0 and v1.7.1 Kubernetes
      refuses it, so remove it there.
    warn: true
  - id: quota-limits-memory-anyway
    title: Containers in {object} get a memory limit of 128Mi
    each: resourceQuotas
    require: size(self) == 0 || 'memory' in self || cluster.atLeast('v1.7.2')
    message: >-
      Although resource_quotas does not bound memory, it gives 128Mi to every container that sets no limit of its own,
      and some of the platform's containers are killed at that size. Only a tenant with no resource_quotas avoids this
      before Cozystack v1.7.2.
    warn: true
  - id: root-quota-blocks-children
    title: No tenant below root can have this quota
    each: resourceQuotas
    require: own != 'tenant-root' || size(self) == 0
    message: >-
      The API server counts resource_quotas of the root tenant as already given away, so it refuses every write of a
      tenant in tenant-root that bounds the same resource. Put the quotas on the tenants below root instead.
    warn: true
  - {use: parent-quota, each: resourceQuotas.*}
  - id: etcd-turned-off
    title: Turning etcd off can lose data
    on: update
    each: etcd
    nulls: true
    require: isSet(self) || !isSet(oldSelf)
    message: >-
      Turning etcd off uninstalls the etcd of this tenant and deletes its volumes. The Kubernetes clusters that use
      it lose all their state.
  - id: monitoring-turned-off
    title: Turning monitoring off can lose data
    on: update
    each: monitoring
    nulls: true
    require: isSet(self) || !isSet(oldSelf)
    message: >-
      Turning monitoring off uninstalls the monitoring of this tenant and deletes its volumes, with all metrics,
      logs and dashboards.
  - id: seaweedfs-turned-off
    title: Turning seaweedfs off can lose data
    on: update
    each: seaweedfs
    nulls: true
    require: isSet(self) || !isSet(oldSelf)
    message: >-
      Turning seaweedfs off uninstalls the object store of this tenant and deletes its volumes, with the contents of
      every bucket in it.
  - id: ingress-turned-off
    title: "{object} loses its ingress address"
    on: update
    each: ingress
    nulls: true
    require: isSet(self) || !isSet(oldSelf)
    message: >-
      Turning ingress off uninstalls the ingress controller of this tenant and releases its address. Its hosts fall
      back to the controller of a parent, if there is one.
  - id: gateway-turned-off
    title: "{object} loses its Gateway address"
    on: update
    require: keepsGateway
    at: gateway
    message: >-
      Turning gateway off uninstalls the Gateway of this tenant and releases its address. Its routes fall back to
      the Gateway of a parent, if there is one.
    detail: "isForbidden(gateways) ? 'These credentials may not read its TenantGateway, so deletion_protection on it is not seen.' : ''"
  # No tenant role may read the kind. Insisting on that would keep every tenant from turning its gateway off.
  - id: gateway-protected
    title: This would delete the protected Gateway of {object}
    on: update
    guardsData: true
    require: >-
      keepsGateway || isForbidden(gateways) || !gateways.exists(gateway, gateway.metadata.name == 'cozystack' && isProtected(gateway))
    at: gateway
    message: >-
      Turning gateway off deletes the tenant's Gateway and releases its address. To go ahead, first set
      deletion_protection = false on it, and apply that.
    detail: "'Protected: TenantGateway ' + own + '/cozystack.'"
  - id: computeplane-turned-off
    title: Turning computeplane off can lose data
    on: update
    each: computeplane
    nulls: true
    require: isSet(self) || !isSet(oldSelf)
    message: Turning computeplane off uninstalls the compute cluster of this tenant, with all that runs in it.
  # Each of these waits for an inner release, and the tenant waits for them: that is all five workers.
  - id: modules-stall-flux
    title: Creating {object} may stall Flux for ten minutes
    on: create
    each: computeplane
    require: "!(self && spec.ingress && spec.monitoring && spec.seaweedfs)"
    message: >-
      With ingress, monitoring, seaweedfs and computeplane installing at once, Flux may have no worker left for any
      application until they time out and retry. Turn computeplane on in a later apply.
    warn: true
  - id: destroy-deletes-apps
    title: Destroying {object} can lose data
    on: destroy
    require: own == 'tenant-root' # The provider never deletes that one.
    message: >-
      Destroying a tenant deletes every application in it with its data, also those that Terraform does not manage.
    detail: >-
      'That is everything in namespace "' + own + '".'
  - {use: bytes, each: resourceQuotas.*, when: "key in ['memory', 'storage', 'ephemeral-storage']"}
  - id: cleanup-name-too-long
    title: "{object} may be impossible to destroy"
    require: size(own + '-cleanup') <= 63 || size(own) > 63 || cluster.atLeast('v1.7.2')
    subject: name
    message: >-
      name is probably too long. The Job that empties a tenant at destroy is named after its namespace, and Kubernetes
      refuses that Job if the namespace has more than 55 characters. Choose a shorter name.
    warn: true
  - id: label-format
    title: "{object} may fail to install"
    each: [host, schedulingClass]
    require: self.matches(r'^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$')
    message: >-
      This becomes a label of the tenant's namespace. Use up to 63 letters, digits, dashes and dots, with no wildcard
      and no dot at the end.
    warn: true # The root tenant has no such labels, and a parent's class takes the place of this one.
  - use: module-in-use
    on: update
    each: etcd
    when: isSet(oldSelf) && !isSet(self) && !lacksNamespace
    let:
      - {name: home, value: own}
      - {name: module, value: "{'kind': 'Etcd', 'flag': 'etcd', 'users': ['Kubernetes', 'KubernetesNodes', 'ComputePlane']}"}
  - use: module-in-use
    on: update
    each: seaweedfs
    when: isSet(oldSelf) && !isSet(self) && !lacksNamespace
    let:
      - {name: home, value: own}
      - {name: module, value: "{'kind': 'SeaweedFS', 'flag': 'seaweedfs', 'users': ['Bucket', 'Harbor']}"}
  - use: module-in-use
    on: update
    each: monitoring
    when: isSet(oldSelf) && !isSet(self) && !lacksNamespace
    let:
      - {name: home, value: own}
      - {name: module, value: "{'kind': 'Monitoring', 'flag': 'monitoring', 'users': []}"}
  - use: module-in-use
    on: update
    each: ingress
    when: isSet(oldSelf) && !isSet(self) && !lacksNamespace
    let:
      - {name: home, value: own}
      - {name: module, value: "{'kind': 'Ingress', 'flag': 'ingress', 'users': []}"}
  - use: module-in-use
    on: update
    each: computeplane
    when: isSet(oldSelf) && !isSet(self) && !lacksNamespace
    let:
      - {name: home, value: own}
      - {name: module, value: "{'kind': 'ComputePlane', 'flag': 'computeplane', 'users': []}"}
  - id: buckets-stay-behind
    title: The buckets of {object} stay in their old object store
    on: update
    each: seaweedfs
    require: "!self || oldSelf || size(cluster.within(own).apps('Bucket').filter(b, has(b.metadata.creationTimestamp))) == 0"
    message: >-
      Turning seaweedfs on moves no data. A bucket that was made in the object store of a parent stays there, and users
      that are added to it get keys for the wrong store. Create new buckets, and copy the objects.
    notInPlace: Turning `seaweedfs` on does not move existing buckets into the new store. Create new ones, and copy the objects.
  - id: domain-changes
    title: The public URLs in {object} change
    on: update
    each: host
    require: self == oldSelf
    message: >-
      A new host moves every application that has no host of its own, here and in the tenants below. Their old URLs and
      the kubeconfigs of their clusters stop working. Make DNS records for the new domain first.
  - id: scheduling-class-ignored
    title: "{object} keeps the scheduling class of its parent"
    each: schedulingClass
    let:
      - name: inherited
        value: >-
          cel.bind(dash, ns.lastIndexOf('-'), cluster.within(dash == size('tenant') ? 'tenant-root' : ns.substring(0, dash))
          .app('Tenant', ns.substring(dash + 1)).?schedulingClass.orValue(''))
    require: self == '' || ns == 'tenant-root' || inherited in ['', self]
    message: A tenant's scheduling_class counts only where its parent has none. Remove it here, or from the parent.
    detail: "'The parent has ' + strings.quote(inherited) + '.'"
    warn: true
