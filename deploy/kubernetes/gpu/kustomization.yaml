# The base, with each encoder on one NVIDIA GPU. The cluster needs NVIDIA's device plugin.
# The image is the Dockerfile's cuda target; `referent install --help` names the cards and drivers that it runs on.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: encoder.yaml
