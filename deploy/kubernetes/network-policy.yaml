# A second barrier behind the pod's own filter. Exec goes through the kubelet and needs no rule.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: successor
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
