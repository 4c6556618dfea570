# Set the image and the broker, then: kubectl apply -k deploy/kubernetes
# KIVONAT_SASL_USER and KIVONAT_SASL_PASSWORD go in a secret named `kivonat`.
resources: [segment, filter, embed, rank, check, measure]
images: [{name: kivonat, newName: kivonat, newTag: 0.1.0}]
configMapGenerator:
  - name: kivonat
    literals: [KIVONAT_BROKER=kafka:9092]
