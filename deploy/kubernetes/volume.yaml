# The index, and what readers and editors said. The second cannot be rebuilt: back it up.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kivonat-search
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 50Gi}}
