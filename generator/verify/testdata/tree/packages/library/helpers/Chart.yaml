apiVersion: v2
name: helpers
version: 0.0.0
type: library
