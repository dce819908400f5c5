# Room for 50 browsers of the default size.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: browsers
  namespace: successor
spec:
  hard:
    pods: "50"
    limits.cpu: "50"
    limits.memory: 50Gi
