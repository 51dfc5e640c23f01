# Needs a Kafka cluster, and a Secret named referent. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: referent

labels:
  - pairs:
      app.kubernetes.io/name: referent
    includeSelectors: true

resources:
  - web.yaml
  - encoder.yaml
  - aggregator.yaml

patches:
  - path: pod.yaml
    target:
      kind: Deployment|StatefulSet

# The generated name follows the content, so a changed setting replaces the pods.
configMapGenerator:
  - name: referent
    literals:
      - REFERENT_BOOTSTRAP_SERVERS=kafka:9092
      - REFERENT_MODEL=openai-community/gpt2
      - REFERENT_ALLOWED_HOSTS=referent,referent.referent,referent.referent.svc,referent.referent.svc.cluster.local
