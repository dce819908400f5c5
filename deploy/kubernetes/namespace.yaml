# A namespace for browsers alone. Hosts run elsewhere, since nothing here has a network.
apiVersion: v1
kind: Namespace
metadata:
  name: successor
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # A pod with a sidecar is refused.
    istio-injection: disabled
  annotations:
    linkerd.io/inject: disabled
