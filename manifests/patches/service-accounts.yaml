# A strategic merge patch for KFP's API server, which rejects a run whose service account is not listed here.
# The value replaces the current list: keep any other names, separated by commas.
#   kubectl -n kubeflow patch deployment ml-pipeline --patch-file manifests/patches/service-accounts.yaml
spec:
  template:
    spec:
      containers:
        - name: ml-pipeline-api-server
          env:
            - name: ALLOWEDSERVICEACCOUNTS
              value: aihe-runner
