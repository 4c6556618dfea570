apiVersion: v1
kind: Service
metadata:
  name: kivonat
spec:
  selector: {app: kivonat, part: pages}
  ports: [{name: http, port: 80, targetPort: http}]
