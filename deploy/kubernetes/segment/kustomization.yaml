resources: [../worker]
nameSuffix: -segment
labels: [{pairs: {stage: segment}, includeSelectors: true}]
