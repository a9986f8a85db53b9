apiVersion: v2
name: widget
version: 0.0.0
