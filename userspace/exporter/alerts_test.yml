# SPDX-License-Identifier: GPL-2.0
#
# promtool test rules alerts_test.yml

rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a leak fires, but not a start-up, a steady job or one that comes and goes
    interval: 5m
    input_series:
      - series: restrack_cgroup_objects{device="d", cgroup="/leak", type="mr"}
        values: 10+3x30
      - series: restrack_cgroup_objects{device="d", cgroup="/start", type="qp"}
        values: 0 0 5000 9000+0x27
      - series: restrack_cgroup_objects{device="d", cgroup="/steady", type="qp"}
        values: 900+0x30
      - series: restrack_cgroup_objects{device="d", cgroup="/waves", type="mr"}
        values: 0+100x7 0+100x7 0+100x7 0+100x7
    alert_rule_test:
      - {eval_time: 65m, alertname: RestrackObjectLeak, exp_alerts: []}
      - eval_time: 2h
        alertname: RestrackObjectLeak
        exp_alerts:
          - exp_labels: {severity: warning, device: d, cgroup: /leak, type: mr}
            exp_annotations:
              summary: /leak has been gaining mr objects on d for an hour, 6 in the last ten minutes.

  - name: memlock fires when it stays near the limit
    interval: 1m
    input_series:
      - {series: 'restrack_cgroup_memlock_ratio{cgroup="/full"}', values: 0.95+0x10}
      - {series: 'restrack_cgroup_memlock_ratio{cgroup="/roomy"}', values: 0.85+0x10}
      - {series: 'restrack_cgroup_memlock_ratio{cgroup="/spike"}', values: 0+0x7 1 1 1}
    alert_rule_test:
      - eval_time: 10m
        alertname: RestrackMemlockNearlyFull
        exp_alerts:
          - exp_labels: {severity: warning, cgroup: /full}
            exp_annotations:
              summary: A process in /full has pinned 95% of its memlock limit.

  - name: a device's maximum fires for that type alone, and not where there is none
    interval: 1m
    input_series:
      - {series: 'restrack_objects{device="d", type="qp"}', values: 950+0x10}
      - {series: 'restrack_max_objects{device="d", type="qp"}', values: 1000+0x10}
      - {series: 'restrack_objects{device="d", type="mr"}', values: 950+0x10}
      - {series: 'restrack_max_objects{device="d", type="mr"}', values: 2000+0x10}
      - {series: 'restrack_objects{device="d", type="srq"}', values: 1+0x10}
      - {series: 'restrack_max_objects{device="d", type="srq"}', values: 0+0x10}
      - {series: 'restrack_objects{device="d", type="ctx"}', values: 950+0x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: RestrackDeviceNearlyFull
        exp_alerts:
          - exp_labels: {severity: warning, device: d, type: qp}
            exp_annotations:
              summary: d has 95% of the qp objects that it allows.

  - name: a burst of QP errors fires and ends; a trickle, a reload and rejections don't
    interval: 1m
    input_series:
      - {series: 'restrack_errors_total{device="d", cause="retry-exceeded"}', values: 0+0x7 12+0x12}
      - {series: 'restrack_errors_total{device="d", cause="remote-access"}', values: 0+0x7 18+0x12}
      - {series: 'restrack_errors_total{device="slow", cause="retry-exceeded"}', values: 0+1x20}
      - {series: 'restrack_errors_total{device="new", cause="fatal"}', values: 900+0x7 0+0x12}
      - {series: 'restrack_errors_total{device="cm", cause="rejected"}', values: 0+100x20}
    alert_rule_test:
      - eval_time: 10m
        alertname: RestrackQpErrorBurst
        exp_alerts:
          - exp_labels: {severity: warning, device: d}
            exp_annotations:
              summary: About 30 QP errors on d in five minutes.
      - {eval_time: 20m, alertname: RestrackQpErrorBurst, exp_alerts: []}

  - name: an absent module fires, but not a reload
    interval: 1m
    input_series:
      - {series: 'restrack_up{instance="gone"}', values: 0+0x20}
      - {series: 'restrack_up{instance="reloaded"}', values: 1+0x17 0 0 0}
    alert_rule_test:
      - eval_time: 20m
        alertname: RestrackModuleAbsent
        exp_alerts:
          - exp_labels: {severity: warning, instance: gone}
            exp_annotations:
              summary: The restrack module doesn't answer, so the other rules see nothing.

  - name: a port that goes down fires once, and disabled hooks when they stay so
    interval: 1m
    input_series:
      - {series: 'restrack_errors_total{device="d", cause="port-down"}', values: 0 0 3+0x30}
      - {series: 'restrack_module_hooks{state="disabled"}', values: 0 0 6+0x30}
      - {series: 'restrack_module_hooks{state="unused"}', values: 9+0x32}
    alert_rule_test:
      - eval_time: 10m
        alertname: RestrackPortDown
        exp_alerts:
          - exp_labels: {severity: warning, device: d, cause: port-down}
            exp_annotations:
              summary: A port of d has gone down, or has failed its QPs by doing so.
      - {eval_time: 30m, alertname: RestrackPortDown, exp_alerts: []}
      - {eval_time: 4m, alertname: RestrackHooksDisabled, exp_alerts: []}
      - eval_time: 10m
        alertname: RestrackHooksDisabled
        exp_alerts:
          - exp_labels: {severity: warning, state: disabled}
            exp_annotations:
              summary: Kprobes are switched off, so restrack misses what 6 hooks would see.

  - name: a port that stays down or flaps fires, and one that is unused or dropped once doesn't
    interval: 1m
    input_series:
      - {series: 'restrack_port_up{device="d", port="1"}', values: 1+0x60 0+0x9}
      - {series: 'restrack_port_downs_total{device="d", port="1"}', values: 0+0x60 1+0x9}
      - {series: 'restrack_port_up{device="unused", port="1"}', values: 0+0x70}
      - {series: 'restrack_port_downs_total{device="unused", port="1"}', values: 0+0x70}
      - {series: 'restrack_port_up{device="f", port="2"}', values: 1+0x70}
      - {series: 'restrack_port_downs_total{device="f", port="2"}', values: 0+0x60 1 2 3+0x7}
    alert_rule_test:
      - {eval_time: 64m, alertname: RestrackPortStaysDown, exp_alerts: []}
      - eval_time: 70m
        alertname: RestrackPortStaysDown
        exp_alerts:
          - exp_labels: {severity: critical, device: d, port: 1}
            exp_annotations:
              summary: Port 1 of d has been down for five minutes.
      - eval_time: 70m
        alertname: RestrackPortFlapping
        exp_alerts:
          - exp_labels: {severity: warning, device: f, port: 2}
            exp_annotations:
              summary: Port 2 of f went down 3 times in an hour.

  - name: a removal and a recorder fire only when they have been stuck for a while
    interval: 1m
    input_series:
      - {series: 'restrack_device_removing{device="stuck"}', values: 1+0x10}
      - {series: 'restrack_device_removing{device="quick"}', values: 0+0x8 1 1}
      - {series: 'restrack_recorder_silence_seconds{instance="dead"}', values: 0+60x10}
      - {series: 'restrack_recorder_silence_seconds{instance="well"}', values: 1+0x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: RestrackRemovalStuck
        exp_alerts:
          - exp_labels: {severity: warning, device: stuck}
            exp_annotations:
              summary: The removal of stuck has waited for a program for five minutes.
      - eval_time: 10m
        alertname: RestrackRecorderSilent
        exp_alerts:
          - exp_labels: {severity: warning, instance: dead}
            exp_annotations:
              summary: The recorder has saved nothing for five minutes.
