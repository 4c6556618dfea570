# Set the image, the broker and the pages' name, then: kubectl apply -k deploy/kubernetes
# docs/operations.md lists the secrets, all of which are optional.
resources: [segment, filter, embed, rank, check, measure, indexer, pages, volume.yaml]
images: [{name: kivonat, newName: kivonat, newTag: 0.1.0}]
configMapGenerator:
  - name: kivonat
    literals:
      - KIVONAT_BROKER=kafka:9092
      - KIVONAT_INDEX=/var/lib/kivonat/index
      - KIVONAT_PUBLIC_HOST=kivonat-pages
      # With the secret `kivonat-tls`:
      # - KIVONAT_TLS_CA=/etc/kivonat/tls/ca.pem
      # - KIVONAT_TLS_CERT=/etc/kivonat/tls/client.pem
