# The HTTP service. It needs a token first:
#   kubectl create secret generic shadercast --from-literal=token=$(openssl rand -hex 16)
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shadercast
  labels: &labels
    app.kubernetes.io/name: shadercast
    app.kubernetes.io/component: server
spec:
  selector:
    matchLabels: *labels
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # Links would define SHADERCAST_PORT as the Service's URL.
      enableServiceLinks: false
      # The pause below, then --drain-seconds.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shadercast
          image: shadercast:0.1.0
          args: [serve]
          env:
            - name: SHADERCAST_TOKEN
              valueFrom:
                secretKeyRef: {name: shadercast, key: token}
            # These leave room in the memory limit for a helper program.
            - {name: SHADERCAST_MAX_MEMORY, value: 2G}
            - {name: SHADERCAST_MAX_CHILD_MEMORY, value: 1G}
          ports:
            - {name: http, containerPort: 8080}
          # The number of workers follows the CPU limit.
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 4Gi}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          lifecycle:
            # Requests go on arriving until the Service has dropped this pod.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /tmp}
      volumes:
        - name: cache
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: shadercast
  labels: &labels
    app.kubernetes.io/name: shadercast
    app.kubernetes.io/component: server
spec:
  selector: *labels
  ports:
    - {name: http, port: 80, targetPort: http}
---
# A preview lives in the pod that made it, so this second Service keeps each client on one pod.
apiVersion: v1
kind: Service
metadata:
  name: shadercast-previews
  labels: &labels
    app.kubernetes.io/name: shadercast
    app.kubernetes.io/component: server
spec:
  selector: *labels
  sessionAffinity: ClientIP
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: shadercast
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shadercast}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
