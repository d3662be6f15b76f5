# With several users, KFP requires the verb `use` on a run's service account from the caller that creates the run.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: aihe-runner-user
rules:
  - apiGroups: [""]
    resources: [serviceaccounts]
    resourceNames: [aihe-runner]
    verbs: [use]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: aihe-runner-user
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: aihe-runner-user
subjects:
  # Set your Kubeflow login. List each user: KFP's access review does not include the caller's groups.
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: USER
  # The controller creates a schedule's runs under its own identity. The namespace is KFP's, not the profile's.
  - kind: ServiceAccount
    name: ml-pipeline-scheduledworkflow
    namespace: kubeflow
