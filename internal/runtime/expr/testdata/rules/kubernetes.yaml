Kubernetes:
  - {name: a23456789012345678901234567890123, breaks: [name-likely-too-long]}
  - {name: a2345678901234567890123456789012, release: v1.7, breaks: [name-likely-too-long]}
  - {name: a23456789012345678901234567890123, release: v1.7, breaks: [name-leaves-room-for-pools, name-likely-too-long]}
  - {spec: {host: "*.example.org"}, breaks: [host-unquoted]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2}}}}, breaks: [resources-both-or-neither]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2}}}}, release: v1.5.4, breaks: [resources-both-or-neither]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2, memory: "?"}}}}}
  - {spec: {nodeGroups: {a: {resources: {cpu: 0}}, b: {instanceType: "", resources: {cpu: 2}}}}}
  - {spec: {nodeGroups: {a: {instanceType: "", kubelet: {evictionHardMemory: 7%}}}}, breaks: [kubelet-memory-needs-size]}
  - {spec: {nodeGroups: {a: {ephemeralStorage: ""}}}, breaks: [no-ephemeral-storage]}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "0", nodeStartupTimeout: 1h30m}}, nodeHealthCheck: {maxUnhealthy: half}}}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "0"}, b: {}}, nodeHealthCheck: {maxUnhealthy: half}}, breaks: [default-max-unhealthy-format]}
  - {spec: {nodeHealthCheck: {maxUnhealthy: half, nodeStartupTimeout: soon}}, breaks: [default-max-unhealthy-format, startup-timeout-format]}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "", nodeStartupTimeout: "10"}}}, breaks: [max-unhealthy-format, startup-timeout-format]}
  - {spec: {version: v1.30}, breaks: [talos-version-matrix]}
  - {spec: {talos: {imageFactoryURL: "@factory"}}, breaks: [image-factory-url-unquoted]}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: " \n"}}}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "-----begin certificate-----\r\nQUJD\r\n-----END CERTIFICATE-----\r\n"}}}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "-----BEGIN RSA PRIVATE KEY-----\ncanary"}}, breaks: [image-factory-ca-no-key]}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "canary\n-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----"}}, breaks: [image-factory-ca-pem]}
  - spec:
      controlPlane:
        apiServer:
          extraArgs: [--oidc-client-id=a]
          extraVolumes: [{name: authentication-config, secret: {}}, {name: b, configMap: {name: b}}]
          extraVolumeMounts: [{name: b, mountPath: /b}]
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{secret: {}}]}}}, breaks: [volume-name-required]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: talos-ca, secret: {}}]}}}, breaks: [volume-name-reserved]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}}, {name: a, secret: {}}]}}}, breaks: [volume-name-unique]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}, configMap: {}}]}}}, breaks: [volume-one-source]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, hostPath: {}}]}}}, breaks: [volume-one-source]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{mountPath: /a}]}}}, breaks: [mount-name-required]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{name: a}]}}}, breaks: [mount-needs-volume]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{name: a}], extraVolumes: ["?"]}}}}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: [--v=2]}}}}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: [--authentication-config=/a]}}}, breaks: [oidc-reserved-args]}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraVolumes: [{name: authentication-config, secret: {}}]}}}, breaks: [oidc-reserved-volume]}
  - {spec: {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: a}}}}}
  - {spec: {oidc: {mode: CustomConfig}}, breaks: [oidc-custom-config-required]}
  - {spec: {oidc: {mode: CustomConfig, customConfig: {config: canary, secretRef: {name: a}}}}, breaks: [oidc-custom-config-exclusive]}
  - {spec: {addons: {hami: {enabled: true}, gpuOperator: {enabled: true}, ouroboros: {enabled: true}, ingressNginx: {enabled: true}}}}
  - {spec: {addons: {hami: {enabled: true}}}, breaks: [hami-needs-gpu-operator]}
  - {spec: {addons: {ouroboros: {enabled: true}}}, breaks: [ouroboros-needs-ingress]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "no"}}}}}}}}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "Yes"}}}}}}}, breaks: [ouroboros-gateway-api]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: true}}}}}}}, breaks: [ouroboros-gateway-api]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: text}}}}}, breaks: [ouroboros-override-shape]}
  - {spec: {addons: {ingressNginx: {enabled: true}}, nodeGroups: {a: {}}}, apps: {}, breaks: [ingress-needs-role]}
  - {spec: {addons: {ingressNginx: {enabled: true}}, nodeGroups: {a: {roles: ["?"]}}}}
  - {old: {}, spec: {nodeGroups: {md0: {}, a: {}}}}
  - {old: {}, spec: {nodeGroups: {a: {}}}, breaks: [implicit-group-deleted]}
  - {old: {}, spec: {nodeGroups: {a: {}}}, release: v1.5.4}
  - {old: {}, spec: {nodeGroups: {a: {}}}, release: v1.7}
  - {old: {nodeGroups: {md0: {}}}, spec: {nodeGroups: {md0: {roles: [], maxReplicas: 3}, a: {}}}}
  - {old: {nodeGroups: {a: {}}}, breaks: [implicit-group-returns]}
  - {old: {nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {diskSize: 30Gi}}}, breaks: [nodes-replaced]}
  - {old: {}, spec: {version: v1.34, host: a.example.org}, breaks: [host-changes, version-downgrade, version-keeps-kubelet, version-replaces-nodes]}
  - {old: {version: v1.34}, spec: {talos: {version: v1.13.9}}, breaks: [talos-replaces-nodes, version-keeps-kubelet, version-replaces-nodes]}
  - {old: {version: v1.33}, spec: {version: v1.35}, breaks: [version-keeps-kubelet, version-replaces-nodes, version-skips-minor], says: to v1.34 and}
  - {old: {}, spec: {addons: {velero: {enabled: true}}}}
  - {old: {addons: {velero: {enabled: true}}}, breaks: [addon-turned-off]}
  - {spec: {nodeGroups: {a2345678901234567890123456789012345678901234567: {}}}}
  - {spec: {nodeGroups: {a23456789012345678901234567890123456789012345678: {}}}, breaks: [object-name-format]}
  - {spec: {nodeGroups: {gpuNodes: {}}}, breaks: [object-name-format]}
  - {spec: {nodeGroups: {a: {diskSize: "20"}}}, breaks: [bytes-unit-slip]}
  - {name: a2345678901234567890123456789}
  - {name: a23456789012345678901234567890, breaks: [name-likely-too-long], says: at most 29}
  - {old: {version: v1.34, nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {}}}, breaks: [version-keeps-kubelet, version-replaces-nodes]}
  - {old: {version: v1.34, nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {}}}, release: v1.5.4, breaks: [version-replaces-nodes]}
  - {old: {version: v1.34, nodeGroups: {a: {}}}, spec: {nodeGroups: {b: {}}}}
  - {old: {version: v1.34, nodeGroups: &noNodes {a: {maxReplicas: 0}}}, spec: {nodeGroups: *noNodes}}
  - {old: {version: v1.34}, spec: {talos: {version: v1.13.9}}, release: v1.7}
  - {old: {version: v1.34, nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {}}}, release: v1.7}
  - {old: {nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {kubelet: {kubeReservedCpu: 100m}}}}, breaks: [kubelet-is-fixed]}
  - {old: {nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {kubelet: {evictionHardMemory: 7%}}, b: {kubelet: {kubeReservedCpu: 100m}}}}}
  - {old: {}, spec: {talos: {installerRepository: mirror.example/installer}}, breaks: [installer-is-fixed]}
  - {spec: {addons: &ingress {ingressNginx: {enabled: true}}, nodeGroups: *noNodes}, apps: {}}
  - {spec: {addons: *ingress}, release: v1.7, apps: {}}
  - {spec: {addons: *ingress}, release: v1.7, apps: &pool {KubernetesNodes: [{metadata: {name: demo-a}, spec: {cluster: demo}}]}, breaks: [ingress-needs-role]}
  - spec: {addons: *ingress, nodeGroups: {a: {}}}
    apps: {KubernetesNodes: [{metadata: {name: demo-b}, spec: {cluster: demo, roles: [ingress-nginx]}}]}
  - {spec: {addons: {ingressNginx: {hosts: [a.example.org]}}}}
  - {spec: {addons: {ingressNginx: {hosts: [a.example.org], exposeMethod: LoadBalancer}}}, breaks: [ingress-hosts-unused]}
  - {spec: {addons: {monitoringAgents: {valuesOverride: {a: b}}}}, breaks: [agent-values-ignored]}
  - {old: {addons: {gatewayAPI: {enabled: true}}}, breaks: [addon-turned-off]}
  - {old: {addons: {gatewayAPI: {enabled: true}}}, release: v1.7}
  - {old: {addons: {velero: {enabled: true}}}, release: v1.7, breaks: [addon-turned-off]}
  - old: &admin {oidc: {mode: System, users: [{email: a@example.org, role: admin}]}}
    spec: {oidc: {mode: System, users: [{email: a@example.org, role: view}]}}
    breaks: [oidc-role-is-fixed]
  - {old: *admin, spec: {oidc: {mode: System, users: [{email: b@example.org, role: view}, {email: a@example.org, role: admin}]}}}
  - {spec: {oidc: {users: [{email: a@example.org, role: view}]}}, breaks: [oidc-users-ignored]}
  - {release: v1.7, spec: {controlPlane: {apiServer: {extraArgs: [--etcd-servers-overrides=a]}}}}
  - {release: v1.7, spec: {controlPlane: {apiServer: {extraArgs: [--etcd-servers=a]}}}, breaks: [control-plane-flag]}
  - {destroy: true, apps: *pool, breaks: [pools-left-behind], says: demo-a}
  - destroy: true
    apps: &protectedPool {KubernetesNodes: [{metadata: {name: demo-a, annotations: {terraform.cozystack.io/deletion-protection: "true"}}, spec: {cluster: demo}}]}
    breaks: [protected-pool]
    says: KubernetesNodes demo-a
  - {destroy: true, name: other, apps: *protectedPool}
  - {release: v1.7, old: {nodeGroups: {a: {}}}, spec: {nodeGroups: {}}}
  - {release: v1.7, old: {nodeGroups: {}}, spec: {nodeGroups: {a: {}}}}
