apiVersion: cozystack.io/v1alpha1
kind: ApplicationDefinition
metadata:
  name: switch
spec:
  application:
    kind: Switch
    plural: switchs
    singular: switch
  release:
    prefix: switch-
    chartRef:
      name: cozystack-switch-application-default-switch
