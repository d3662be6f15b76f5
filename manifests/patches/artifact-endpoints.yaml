# A patch for KFP's settings. The dashboard reads artifacts from a custom store only if its origin is listed here.
# The scheme, host name and port must equal those in ../minio/storage.yaml.
# The value replaces the current list: keep any other origins, separated by commas.
#   kubectl -n kubeflow patch configmap pipeline-install-config --patch-file manifests/patches/artifact-endpoints.yaml
data:
  ALLOWED_ARTIFACT_ENDPOINTS: http://minio.minio.svc:9000
