apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kivonat
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: kivonat}
  minReplicas: 1
  maxReplicas: 6  # one for each partition
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 100}}
