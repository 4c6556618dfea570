resources: [../worker]
nameSuffix: -check
labels: [{pairs: {stage: check}, includeSelectors: true}]
