# Renders every shader and material under input/ on a shared volume into output/, in eight shards.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shadercast-data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shadercast-batch
spec:
  completionMode: Indexed
  completions: 8 # The same as --shard.
  parallelism: 4
  # A shard that is run again skips the pictures that it has finished.
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget}]
      # Refused input, wrong usage and differences from a baseline would all come out the same again.
      # Status 4, such as a failed write, is the machine's fault, and is retried.
      - action: FailIndex
        onExitCodes: {operator: In, values: [1, 2, 3]}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shadercast
        app.kubernetes.io/component: batch
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shadercast
          image: shadercast:0.1.0
          workingDir: /data
          # The shard's number comes from JOB_COMPLETION_INDEX.
          args: [batch, input, -o, output, --shard, "8", --width, "256", --height, "256"]
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: cache, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: shadercast-data}
        - name: cache
          emptyDir: {sizeLimit: 1Gi}
