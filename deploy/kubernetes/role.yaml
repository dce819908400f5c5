# All that a host may do. It holds in this namespace only.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: successor-host
  namespace: successor
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, watch, delete]
  # Exec over a WebSocket is a get, and newer API servers ask for create as well.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  # The namespace's UID tells this cluster from any other.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [successor]
    verbs: [get]
  # Optional. Some reasons why a pod does not start are only in its events.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: successor-host
  namespace: successor
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: successor-host
  namespace: successor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: successor-host
subjects:
  # For hosts outside the cluster. Add the service account of those that run in it.
  - kind: ServiceAccount
    name: successor-host
    namespace: successor
