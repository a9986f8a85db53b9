fields:
  resources.cpu: CPU cores.
rules:
  - {id: short-name, require: size(release) <= 53, subject: name, message: The name is too long.}
ruleSets:
  sizing:
    let:
      - {name: sizes, value: "self.?resources.orValue({})"}
    rules:
      - {id: both-or-neither, require: has(sizes.cpu) == has(sizes.memory), at: resources, message: Set both or neither.}
