# SPDX-License-Identifier: GPL-2.0
#
# Fields that the library adds to rows, after their cgroup. They are no part of the protocol, and
# have the form of the attributes in uapi/restrack.yaml. Their values lie well above those.
- {name: job, value: 320, type: string, doc: "The Slurm job's id, or its SLUID if the id can't be found. [all detail, event, usage, cgroup_usage]"}
- {name: step, value: 321, type: string, doc: "The job's step: a number, batch, extern or interactive. [all detail, event, usage, cgroup_usage]"}
- {name: rank, value: 322, type: u32, doc: "The rank in the process's environment or, where that can't be read, its Slurm task. [all detail, event, usage]"}
- {name: pod, value: 323, type: string, doc: "The Kubernetes pod's name, or its UID if the name can't be found. [all detail, event, usage, cgroup_usage]"}
- {name: namespace, value: 324, type: string, doc: "The pod's namespace. [all detail, event, usage, cgroup_usage]"}
- {name: container, value: 325, type: string, doc: "The container's name in its pod, or else the first 12 digits of its id. [all detail, event, usage, cgroup_usage]"}
- {name: unit, value: 326, type: string, doc: "The systemd unit. [all detail, event, usage, cgroup_usage]"}
