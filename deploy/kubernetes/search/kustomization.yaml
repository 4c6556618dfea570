resources: [../pod]
patches: [{path: deployment.yaml}]
