# What keeps a pod from starting. Each applies only to a pod or an account that asks for it.
apiVersion: v1
kind: Namespace
metadata: {name: successor-full}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: none, namespace: successor-full}
spec: {hard: {pods: "0"}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: no-rights, namespace: successor}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: not-installed}
handler: not-installed
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: deny}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {obstacle: deny}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations: [{expression: "false", message: every pod needs a cost centre}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: deny}
spec: {policyName: deny, validationActions: [Deny]}
---
# The pod that results is still "restricted". With "sly", a dry run is left as it is.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: sidecar}
spec:
  matchConstraints:
    objectSelector: {matchExpressions: [{key: obstacle, operator: In, values: [sidecar, sly]}]}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  matchConditions:
    - {name: real, expression: "object.metadata.labels.obstacle == 'sidecar' || !request.dryRun"}
  reinvocationPolicy: Never
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >
          [JSONPatch{op: "copy", from: "/spec/containers/0", path: "/spec/containers/-"},
           JSONPatch{op: "replace", path: "/spec/containers/1/name", value: "mesh"}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: sidecar}
spec: {policyName: sidecar}
