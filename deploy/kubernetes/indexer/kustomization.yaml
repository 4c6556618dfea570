resources: [../search]
nameSuffix: -indexer
patches: [{path: deployment.yaml}]
