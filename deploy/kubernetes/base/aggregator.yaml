# A StatefulSet must name a headless Service. Referent itself goes by the pods' addresses.
apiVersion: v1
kind: Service
metadata:
  name: referent-aggregator
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/component: aggregator
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: referent-aggregator
spec:
  replicas: 1 # up to 4 share the work
  serviceName: referent-aggregator
  podManagementPolicy: Parallel # one with a full disk is not ready, and must not keep a new one from starting
  selector:
    matchLabels:
      app.kubernetes.io/component: aggregator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: aggregator
    spec:
      containers:
        - name: referent
          env:
            - {name: REFERENT_ROLES, value: aggregator}
          resources:
            requests: {cpu: "1", memory: 4Gi, ephemeral-storage: 1Gi}
            limits: {memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 50Gi # GPT-2's vectors take 40 GB for a million mentions
