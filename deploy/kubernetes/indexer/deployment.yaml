apiVersion: apps/v1
kind: Deployment
metadata:
  name: kivonat
spec:
  selector:
    matchLabels: {part: indexer}
  template:
    metadata:
      labels: {part: indexer}
      annotations: {prometheus.io/port: "9407"}
    spec:
      containers:
        - name: worker
          args: [index, --metrics-host, $(POD_IP), --metrics-port, "9407"]
          ports: [{name: metrics, containerPort: 9407}]
