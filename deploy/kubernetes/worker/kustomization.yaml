resources: [../pod, autoscaler.yaml]
patches: [{path: deployment.yaml}]
