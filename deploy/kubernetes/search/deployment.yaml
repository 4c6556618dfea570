# What the indexer and the pages share: one volume of SQLite files, and therefore one node.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kivonat
spec:
  replicas: 1
  strategy: {type: Recreate}
  template:
    metadata:
      labels: {volume: kivonat-search}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {volume: kivonat-search}}}
      volumes:
        - {name: search, persistentVolumeClaim: {claimName: kivonat-search}}
      containers:
        - name: worker
          volumeMounts: [{name: search, mountPath: /var/lib/kivonat}]
          resources:
            limits: {memory: 2Gi}
