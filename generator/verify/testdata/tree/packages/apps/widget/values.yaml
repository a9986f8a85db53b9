count: 1
loud: false
parts: {}
