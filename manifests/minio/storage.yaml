# Set your bucket, and your server's address: twice here, and in ../patches/artifact-endpoints.yaml.
# The keys go in the Secret aihe-storage, which is not kept here.
apiVersion: v1
kind: ConfigMap
metadata:
  name: kfp-launcher
data:
  defaultPipelineRoot: minio://aihe/artifacts
  providers: |
    minio:
      default:
        endpoint: minio.minio.svc:9000
        region: minio
        disableSSL: true
        credentials:
          fromEnv: false
          secretRef:
            secretName: aihe-storage
            accessKeyKey: MINIO_ACCESS_KEY
            secretKeyKey: MINIO_SECRET_KEY
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: aihe-storage
data:
  MINIO_ENDPOINT: http://minio.minio.svc:9000
