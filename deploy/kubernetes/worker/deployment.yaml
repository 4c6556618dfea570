# One stage's workers. The stage's own folder gives it a name and a `stage` label.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kivonat
spec:
  template:
    metadata:
      annotations: {prometheus.io/port: "9401"}
    spec:
      containers:
        - name: worker
          args: [worker, $(STAGE), --metrics-host, $(POD_IP), --metrics-port, "9401"]
          env:
            - {name: STAGE, valueFrom: {fieldRef: {fieldPath: "metadata.labels['stage']"}}}
          ports: [{name: metrics, containerPort: 9401}]
