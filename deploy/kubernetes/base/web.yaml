apiVersion: v1
kind: Service
metadata:
  name: referent
spec:
  selector:
    app.kubernetes.io/component: web
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: referent-web
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: web
  template:
    metadata:
      labels:
        app.kubernetes.io/component: web
    spec:
      containers:
        - name: referent
          env:
            - {name: REFERENT_ROLES, value: web}
          # The Service goes on sending requests for a moment after a pod is told to stop.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: 250m, memory: 1Gi, ephemeral-storage: 1Gi}
            limits: {memory: 1Gi}
