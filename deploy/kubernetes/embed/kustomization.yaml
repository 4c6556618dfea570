resources: [../worker]
nameSuffix: -embed
labels: [{pairs: {stage: embed}, includeSelectors: true}]
