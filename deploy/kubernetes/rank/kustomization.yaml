resources: [../worker]
nameSuffix: -rank
labels: [{pairs: {stage: rank}, includeSelectors: true}]
