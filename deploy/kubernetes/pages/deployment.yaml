apiVersion: apps/v1
kind: Deployment
metadata:
  name: kivonat
spec:
  selector:
    matchLabels: {part: pages}
  template:
    metadata:
      labels: {part: pages}
      annotations: {prometheus.io/port: "9408"}
    spec:
      containers:
        - name: worker
          args: [serve, --wait, --host, $(POD_IP), --port, "8000", --feedback, /var/lib/kivonat/feedback.sqlite,
                 --metrics-host, $(POD_IP), --metrics-port, "9408"]
          ports: [{name: http, containerPort: 8000}, {name: metrics, containerPort: 9408}]
          # The pages face the public and never speak to Kafka, so they get none of its secrets.
          envFrom: [{configMapRef: {name: kivonat}}, {secretRef: {name: kivonat-pages, optional: true}}]
      volumes:
        - {name: tls, secret: {items: [{key: ca.pem, path: ca.pem}]}}
