"""Running pipelines with Kubeflow Pipelines (KFP), locally or on a server. No other package imports kfp."""
