kind: Tenant
ownNamespace: namespace
holdsWorker: {reason: It waits for its modules.}
supplies:
  replicas: {value: 2, reason: A template reads it.}
rules:
  - {id: short-name, require: size(name) < 20, subject: name, message: The name is too long., guards: ["6e7f982509"], except: [v1.5.4]}
  - {id: no-null-quota, each: resourceQuotas.*, nulls: true, require: self != null, message: A quota is null., refusedBy: Kubernetes}
  - {id: no-spaces, each: [host, schedulingClass], require: "!self.contains(' ')", message: It has a space., since: next}
