# A patch for KFP's settings, for MinIO with several users. The shared dashboard does not read a profile's Secret, so
# it needs the artifact proxy. This starts one in every profile's namespace.
#   kubectl -n kubeflow patch configmap pipeline-install-config --patch-file manifests/patches/artifact-proxy.yaml
data:
  ARTIFACTS_PROXY_ENABLED: "true"
