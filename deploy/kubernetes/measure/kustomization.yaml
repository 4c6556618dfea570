resources: [../worker]
nameSuffix: -measure
labels: [{pairs: {stage: measure}, includeSelectors: true}]
