apiVersion: cozystack.io/v1alpha1
kind: ApplicationDefinition
metadata:
  name: crowd
spec:
  application:
    kind: Crowd
    plural: crowds
    singular: crowd
  release:
    prefix: crowd-
    chartRef:
      name: cozystack-crowd-application-default-crowd
