resources: [../worker]
nameSuffix: -filter
labels: [{pairs: {stage: filter}, includeSelectors: true}]
