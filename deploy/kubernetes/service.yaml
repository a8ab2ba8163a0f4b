apiVersion: apps/v1
kind: Deployment
metadata:
  name: onus-solo
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: onus-solo }
  template:
    metadata:
      labels: { app.kubernetes.io/name: onus-solo }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: onus-solo }
      containers:
        - name: onus-solo
          image: onus-solo:1.1.0
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - { name: ONUS_REDIS_URL, value: "redis://onus-redis:6379/0" }
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            # The Service's names. Add your ingress's.
            - name: ONUS_ALLOWED_HOSTS
              value: >-
                onus-solo, onus-solo.$(NAMESPACE), onus-solo.$(NAMESPACE).svc,
                onus-solo.$(NAMESPACE).svc.cluster.local
            # Behind an ingress, add ONUS_TRUSTED_PROXIES, or clients without a key share one limit.
            - { name: ONUS_RATE_LIMIT, value: 600/minute }
            # kubectl create secret generic onus-solo --from-literal=api-keys=KEY,KEY
            - name: ONUS_API_KEYS
              valueFrom:
                secretKeyRef: { name: onus-solo, key: api-keys, optional: true }
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 5
          # It stays 200 while Redis is out, but may wait over a second for it first.
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            timeoutSeconds: 3
          # Lets the pod leave the Service before it stops listening.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 64Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: onus-solo
spec:
  selector: { app.kubernetes.io/name: onus-solo }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: onus-solo
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: onus-solo }
