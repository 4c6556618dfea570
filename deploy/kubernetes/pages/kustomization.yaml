resources: [../search, service.yaml]
nameSuffix: -pages
patches: [{path: deployment.yaml}]
