# What the three roles share. This is a patch on each of them, and its own kind and name are ignored.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  template:
    spec:
      # The Service named referent would set REFERENT_PORT=tcp://..., which is also the variable of --port.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60 # the drain takes up to 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: referent
          image: referent
          ports:
            - name: http
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: referent
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: REFERENT_ADVERTISED_URL
              value: http://$(POD_IP):8080
            - name: REFERENT_TOKEN_FILE
              value: /etc/referent/token
            - name: HF_TOKEN_PATH
              value: /etc/referent/hf-token # may be missing
          # Twenty minutes: the port opens only once the model is downloaded and loaded.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 240
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: secret, mountPath: /etc/referent, readOnly: true}
            - {name: cache, mountPath: /cache}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: secret
          secret:
            secretName: referent
        - name: cache
          emptyDir: {}
        - name: tmp
          emptyDir: {}
