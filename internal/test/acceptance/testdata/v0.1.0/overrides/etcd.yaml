kind: Etcd
module: {reason: A tenant makes it.}
writeAccess: Only a super-admin writes it.
fields:
  storageClass: {replace: true, reason: Volumes keep their class.}
  backup: {replacedBy: Use a backup plan.}
let:
  - {name: members, value: spec.replicas}
rules:
  - id: odd-members
    let:
      - {name: spare, value: members % 2}
    require: spare == 1
    at: replicas
    message: An even number of members adds no tolerance.
    detail: "'It is ' + string(members) + '.'"
    warn: true
    since: v1.6.2
    until: pr-3797
  - {id: no-shrinking, on: update, each: size, require: quantity(self) >= quantity(oldSelf), message: Volumes do not shrink.}
  - {id: data-goes, on: destroy, require: members == 0, message: The data is deleted.}
