apiVersion: v2
name: engine
version: 0.0.0
