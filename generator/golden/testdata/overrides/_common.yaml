fields:
  resources.cpu: Processors.
rules:
  - id: short-name
    require: "size(name) <= 40"
    subject: name
    message: The name has more than 40 characters.
ruleSets:
  sizing:
    let:
      - {name: sizes, value: "self.?resources.orValue({})"}
    rules:
      - id: both-or-neither
        require: "has(sizes.cpu) == has(sizes.memory)"
        at: resources
        message: Set both cpu and memory, or neither.
