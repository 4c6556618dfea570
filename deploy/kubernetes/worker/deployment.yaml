# One stage's workers. Each folder beside this one gives it a name and a `stage` label.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kivonat
spec:
  selector:
    matchLabels: {app: kivonat}
  template:
    metadata:
      labels: {app: kivonat}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9401"}
    spec:
      # Kubernetes would otherwise set KIVONAT_PORT and the like for a service of that name.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: worker
          image: kivonat
          args: [worker, $(STAGE), --metrics-host, $(POD_IP), --metrics-port, "9401"]
          env:
            - {name: STAGE, valueFrom: {fieldRef: {fieldPath: "metadata.labels['stage']"}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          envFrom:
            - configMapRef: {name: kivonat}
            - secretRef: {name: kivonat, optional: true}
          ports: [{name: metrics, containerPort: 9401}]
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            initialDelaySeconds: 20
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 300Mi}
            limits: {memory: 1280Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
