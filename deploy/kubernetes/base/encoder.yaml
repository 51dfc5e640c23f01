apiVersion: apps/v1
kind: Deployment
metadata:
  name: referent-encoder
spec:
  replicas: 1
  progressDeadlineSeconds: 1800 # longer than the startup probe
  selector:
    matchLabels:
      app.kubernetes.io/component: encoder
  template:
    metadata:
      labels:
        app.kubernetes.io/component: encoder
    spec:
      containers:
        - name: referent
          env:
            - {name: REFERENT_ROLES, value: encoder}
          # Sized for GPT-2. Without a CPU limit, libtorch would start a thread for every core of the node.
          resources:
            requests: {cpu: "2", memory: 3Gi, ephemeral-storage: 2Gi}
            limits: {cpu: "2", memory: 3Gi}
