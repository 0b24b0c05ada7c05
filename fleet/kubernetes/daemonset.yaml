# SPDX-License-Identifier: GPL-2.0
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: restrack
  namespace: kube-system
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: restrack}
  template:
    metadata:
      labels: {app.kubernetes.io/name: restrack}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9747"}
    spec:
      # The module shows a reader only the processes of its own pid namespace.
      hostPID: true
      automountServiceAccountToken: false
      tolerations:
        - operator: Exists
      securityContext:
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: exporter
          image: restrack
          imagePullPolicy: IfNotPresent
          command: [restrack-exporter, --listen, "0.0.0.0:9747"]
          ports:
            - {name: metrics, containerPort: 9747}
          resources:
            requests: {cpu: 10m, memory: 32Mi}
          securityContext:
            runAsUser: 65534
            # Some clusters let only root's group list the pods' folders.
            runAsGroup: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: pods, mountPath: /var/log/pods, readOnly: true}
            - {name: containers, mountPath: /var/log/containers, readOnly: true}
            - {name: heartbeat, mountPath: /run/restrack, readOnly: true}
        - name: recorder
          image: restrack
          imagePullPolicy: IfNotPresent
          command: [restrack, record, host, $(NODE)]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          resources:
            requests: {cpu: 10m, memory: 32Mi}
          securityContext:
            runAsUser: 0
            runAsGroup: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            # The first is for every user's events. The others are only for their ranks.
            capabilities: {drop: [ALL], add: [NET_ADMIN, SYS_PTRACE, DAC_READ_SEARCH]}
          volumeMounts:
            - {name: pods, mountPath: /var/log/pods, readOnly: true}
            - {name: containers, mountPath: /var/log/containers, readOnly: true}
            - {name: heartbeat, mountPath: /run/restrack}
            - {name: events, mountPath: /var/log/restrack}
      volumes:
        - {name: pods, hostPath: {path: /var/log/pods}}
        - {name: containers, hostPath: {path: /var/log/containers}}
        - {name: heartbeat, hostPath: {path: /run/restrack, type: DirectoryOrCreate}}
        - {name: events, hostPath: {path: /var/log/restrack, type: DirectoryOrCreate}}
