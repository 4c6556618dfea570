# What every process shares. The folders beside this one add a name, a command and a metrics port.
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
      annotations: {prometheus.io/scrape: "true"}
    spec:
      # Kubernetes would otherwise set KIVONAT_PORT and the like for a service of that name.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      securityContext: {runAsNonRoot: true, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      volumes:
        - {name: tls, secret: {secretName: kivonat-tls, optional: true, defaultMode: 0440}}
        - {name: scratch, emptyDir: {}}
      containers:
        - name: worker
          image: kivonat
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          envFrom:
            - configMapRef: {name: kivonat}
            - secretRef: {name: kivonat, optional: true}
          volumeMounts:
            - {name: tls, mountPath: /etc/kivonat/tls, readOnly: true}
            - {name: scratch, mountPath: /tmp}
          # /healthz also fails while Kafka or the index is away, which no restart would cure.
          readinessProbe: {httpGet: {path: /healthz, port: metrics}, timeoutSeconds: 5}
          livenessProbe: {httpGet: {path: /livez, port: metrics}, timeoutSeconds: 5}
          startupProbe: {httpGet: {path: /livez, port: metrics}, timeoutSeconds: 5, failureThreshold: 30}
          resources:
            requests: {cpu: 500m, memory: 300Mi}
            limits: {memory: 1280Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
