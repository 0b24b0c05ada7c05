# SPDX-License-Identifier: GPL-2.0
#
# Alert rules for restrack-exporter. The thresholds are starting points.

groups:
  - name: restrack
    rules:
      # A job that starts makes many objects at once. A leak makes more in every ten minutes.
      - alert: RestrackObjectLeak
        expr: |
          (restrack_cgroup_objects - restrack_cgroup_objects offset 10m) > 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.cgroup }} has been gaining {{ $labels.type }} objects on
            {{ $labels.device }} for an hour, {{ $value }} in the last ten minutes.

      - alert: RestrackMemlockNearlyFull
        expr: restrack_cgroup_memlock_ratio > 0.9
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: >-
            A process in {{ $labels.cgroup }} has pinned {{ $value | humanizePercentage }} of its
            memlock limit.

      - alert: RestrackDeviceNearlyFull
        expr: restrack_objects / (restrack_max_objects > 0) > 0.9
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.device }} has {{ $value | humanizePercentage }} of the {{ $labels.type }}
            objects that it allows.

      # The causes left out are those of connections, ports, devices, CQs and SRQs.
      - alert: RestrackQpErrorBurst
        expr: |
          sum without (cause) (increase(restrack_errors_total{
            cause!~"(address|route|connect|multicast)-error|unreachable|rejected",
            cause!~"port-down|device-fatal|cq-overrun|cq-error|srq-fatal"
          }[5m])) > 20
        labels:
          severity: warning
        annotations:
          summary: >-
            About {{ $value | printf "%.0f" }} QP errors on {{ $labels.device }} in five minutes.

      - alert: RestrackPortDown
        expr: increase(restrack_errors_total{cause="port-down"}[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: A port of {{ $labels.device }} has gone down, or has failed its QPs by doing so.

      # One that has never been up is unused.
      - alert: RestrackPortStaysDown
        expr: restrack_port_up == 0 and restrack_port_downs_total > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Port {{ $labels.port }} of {{ $labels.device }} has been down for five minutes.

      - alert: RestrackPortFlapping
        expr: round(increase(restrack_port_downs_total[1h])) >= 3
        labels:
          severity: warning
        annotations:
          summary: >-
            Port {{ $labels.port }} of {{ $labels.device }} went down {{ $value }} times in an hour.

      - alert: RestrackRemovalStuck
        expr: restrack_device_removing == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The removal of {{ $labels.device }} has waited for a program for five minutes.

      - alert: RestrackRecorderSilent
        expr: restrack_recorder_silence_seconds > 300
        labels:
          severity: warning
        annotations:
          summary: The recorder has saved nothing for five minutes.

      - alert: RestrackHooksDisabled
        expr: restrack_module_hooks{state="disabled"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Kprobes are switched off, so restrack misses what {{ $value }} hooks would see.

      - alert: RestrackModuleAbsent
        expr: restrack_up == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The restrack module doesn't answer, so the other rules see nothing.
