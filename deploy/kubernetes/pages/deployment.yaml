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
          # The pages face the public, so they get none of the workers' secrets. To send edits to a secured
          # Kafka, give them a user of their own in kivonat-pages, who may write to one topic.
          envFrom: [{configMapRef: {name: kivonat}}, {secretRef: {name: kivonat-pages, optional: true}}]
      volumes:
        - {name: tls, secret: {items: [{key: ca.pem, path: ca.pem}]}}
