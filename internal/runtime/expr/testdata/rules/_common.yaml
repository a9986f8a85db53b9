Redis:
  - {spec: {resources: {memory: 512m}}, version: v1.6.5, breaks: [bytes-unit-slip]}
  - {spec: {resources: {memory: 512m}}, version: v1.7.0, breaks: [bytes-unit-slip]}
  - {spec: {resources: {memory: 512m}}, version: v1.6.6, breaks: [bytes-unit-slip, memory-below-minimum]}
  - {spec: {resources: {memory: 512m}}, release: v1.7, breaks: [bytes-unit-slip, memory-below-minimum], says: at least "1Mi"}
  - {spec: {resources: {memory: 512Mi}}, release: v1.7}
VMInstance:
  - {spec: {instanceType: "", resources: {cpu: "2", sockets: 1, memory: 512m}}, version: v1.6.6, breaks: [bytes-unit-slip]}
