# One Redis on a volume. With a managed Redis, leave this file out and change ONUS_REDIS_URL.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: onus-redis
spec:
  serviceName: onus-redis
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: onus-redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: onus-redis }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7.4-alpine
          # Each write is on disk before it is acknowledged. When full, it refuses and evicts nothing.
          args:
            - redis-server
            - --appendonly
            - "yes"
            - --appendfsync
            - always
            - --maxmemory
            - 512mb
            - --maxmemory-policy
            - noeviction
          ports:
            - { name: redis, containerPort: 6379 }
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            exec: { command: [sh, -c, "redis-cli ping | grep -q PONG"] }
            periodSeconds: 5
          # Twice `maxmemory`: rewriting the log forks the process.
          resources:
            requests: { cpu: 100m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: games, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: games
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: onus-redis
spec:
  selector: { app.kubernetes.io/name: onus-redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# This Redis has no password, so only the service may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: onus-redis
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: onus-redis }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: onus-solo }
      ports:
        - port: redis
