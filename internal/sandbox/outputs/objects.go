package outputs

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// definition is one object of a file in kinds/. README.md explains the keys.
type definition struct {
	Secret    string `json:"secret"`
	ConfigMap string `json:"configMap"`
	Service   string `json:"service"`
	Ingress   string `json:"ingress"`
	Machine   string `json:"machine"`
	Claim     string `json:"claim"`

	Each       string `json:"each"`
	When       string `json:"when"`
	ReadableBy string `json:"readableBy"`

	Outlives bool              `json:"outlives"`
	Exposed  bool              `json:"exposed"`
	Data     map[string]string `json:"data"`
	Entries  []struct {
		Each string            `json:"each"`
		When string            `json:"when"`
		Data map[string]string `json:"data"`
	} `json:"entries"`

	Ports        string `json:"ports"`
	LoadBalancer string `json:"loadBalancer"`
	Headless     bool   `json:"headless"`
	ExternalIPs  string `json:"externalIPs"`

	Host string `json:"host"`
}

// The addresses come from the ranges that are set aside for documentation and private use.
const (
	publicRange  = "203.0.113"
	serviceRange = "10.96.0"
	podRange     = "10.244.0"
	subnetRange  = "172.16.0"
)

func (d definition) build(s scope) []spec.Object {
	switch {
	case d.Secret != "":
		name := s.expand(d.Secret)
		secret := s.object("v1", "Secret", name, spec.Object{"type": "Opaque", "data": SecretData(d.data(s))},
			ExposedLabel, strconv.FormatBool(d.Exposed))
		return append(d.grant(s, "secrets", name), secret)
	case d.ConfigMap != "":
		name, content := s.expand(d.ConfigMap), spec.Object{}
		if data := d.data(s); len(data) > 0 {
			content["data"] = texts(data)
		}
		return append(d.grant(s, "configmaps", name), s.object("v1", "ConfigMap", name, content))
	case d.Service != "":
		return []spec.Object{d.service(s)}
	case d.Ingress != "":
		rules := spec.List{spec.Object{"host": s.expand(d.Host)}}
		return []spec.Object{s.object("networking.k8s.io/v1", "Ingress", s.expand(d.Ingress), spec.Object{"spec": spec.Object{"rules": rules}})}
	case d.Claim != "":
		return []spec.Object{s.object("v1", "PersistentVolumeClaim", s.expand(d.Claim), spec.Object{"status": spec.Object{"phase": "Bound"}})}
	}
	return s.machine(s.expand(d.Machine))
}

// machine gives a running virtual machine, and the pod whose addresses it takes over.
func (s scope) machine(name string) []spec.Object {
	address := s.Address(podRange, name)
	interfaces := spec.List{spec.Object{"name": "default", "ipAddress": address, "ipAddresses": spec.List{address}}}
	instance := s.object("kubevirt.io/v1", "VirtualMachineInstance", name,
		spec.Object{"status": spec.Object{"phase": "Running", "interfaces": interfaces}})

	pod := s.object("v1", "Pod", "virt-launcher-"+name, spec.Object{"status": spec.Object{
		"phase": "Running", "podIP": address, "podIPs": spec.List{spec.Object{"ip": address}},
		"conditions": spec.List{spec.Object{"type": "Ready", "status": "True"}},
	}}, "kubevirt.io", "virt-launcher")
	metadata, leases := spec.Member[spec.Object](pod, "metadata"), spec.Object{}
	spec.Member[spec.Object](metadata, "labels")["app.kubernetes.io/instance"] = name
	for _, network := range s.each("networks") {
		settings, _ := network.Item.(spec.Object)
		subnet := spec.Member[string](settings, "name")
		leases[subnet+"."+s.Namespace+".ovn.kubernetes.io/ip_address"] = s.Address(subnetRange, name+subnet)
	}
	metadata["annotations"] = leases
	return []spec.Object{instance, pod}
}

func (d definition) data(s scope) map[string]string {
	data := map[string]string{}
	add := func(s scope, templates map[string]string) {
		for key, value := range templates {
			data[s.expand(key)] = s.expand(value)
		}
	}
	for _, entries := range d.Entries {
		for _, entry := range s.each(entries.Each) {
			if entries.When == "" || entry.holds(entries.When) {
				add(entry, entries.Data)
			}
		}
	}
	add(s, d.Data)
	return data
}

func (d definition) service(s scope) spec.Object {
	name := s.expand(d.Service)
	ports := spec.List{}
	for port := range strings.FieldsSeq(s.expand(d.Ports)) {
		portName, rest, _ := strings.Cut(port, ":")
		number, protocol, given := strings.Cut(rest, "/")
		if !given {
			protocol = "TCP"
		}
		entry := spec.Object{"port": json.Number(number), "targetPort": json.Number(number), "protocol": protocol}
		if portName != "" {
			entry["name"] = portName
		}
		ports = append(ports, entry)
	}
	settings := spec.Object{"type": "ClusterIP", "clusterIP": s.Address(serviceRange, name), "ports": ports}
	balancer := spec.Object{}
	if s.holds(d.LoadBalancer) {
		settings["type"] = "LoadBalancer"
		balancer["ingress"] = spec.List{spec.Object{"ip": s.Address(publicRange, name)}}
	} else if d.Headless {
		settings["clusterIP"] = "None"
	}
	if addresses, _ := s.Spec[d.ExternalIPs].(spec.List); len(addresses) > 0 {
		settings["externalIPs"] = addresses
	}
	return s.object("v1", "Service", name, spec.Object{"spec": settings, "status": spec.Object{"loadBalancer": balancer}})
}

// grant gives the Role and RoleBinding that let the tenant's users read one object.
func (d definition) grant(s scope, plural, name string) []spec.Object {
	lowest := s.expand(d.ReadableBy)
	if lowest == "" {
		return nil
	}
	const rbac, root = "rbac.authorization.k8s.io/v1", "tenant-root"
	subjects := spec.List{spec.Object{"kind": "ServiceAccount", "namespace": root, "name": root}}
	for _, level := range []string{"super-admin", "admin", "use", "view"} {
		if subjects = append(subjects, spec.Object{"kind": "Group", "name": root + "-" + level}); level == lowest {
			break
		}
	}
	rule := spec.Object{"apiGroups": spec.List{""}, "resources": spec.List{plural}, "resourceNames": spec.List{name}, "verbs": spec.List{"get", "list", "watch"}}
	return []spec.Object{
		s.object(rbac, "Role", name, spec.Object{"rules": spec.List{rule}}),
		s.object(rbac, "RoleBinding", name, spec.Object{"roleRef": spec.Object{"kind": "Role", "name": name}, "subjects": subjects}),
	}
}

// object completes content with its type and metadata. A further label is a key and a value.
func (s scope) object(apiVersion, kind, name string, content spec.Object, label ...string) spec.Object {
	labels := texts(s.Labels)
	if len(label) == 2 {
		labels[label[0]] = label[1]
	}
	content["apiVersion"], content["kind"] = apiVersion, kind
	content["metadata"] = spec.Object{"name": name, "namespace": s.Namespace, "labels": labels}
	return content
}

func texts(entries map[string]string) spec.Object {
	object := spec.Object{}
	for key, text := range entries {
		object[key] = text
	}
	return object
}
