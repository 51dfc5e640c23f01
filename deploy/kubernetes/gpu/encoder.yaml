apiVersion: apps/v1
kind: Deployment
metadata:
  name: referent-encoder
spec:
  # The new pod may need the old one's GPU. Sentences wait in Kafka meanwhile.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: referent
          image: referent-cuda
          env:
            - {name: REFERENT_DEVICE, value: cuda} # fails without a GPU, where auto would go on with the CPU
          resources:
            requests: {memory: 8Gi}
            limits: {memory: 8Gi, nvidia.com/gpu: 1}
