resources: [deployment.yaml, autoscaler.yaml]
