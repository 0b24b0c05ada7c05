# SPDX-License-Identifier: GPL-2.0
# Chooses the RDMA stack, refuses what restrack can't run on, and finds what the preprocessor can't.
#
#   OFED_DIR=FOLDER   the headers of MLNX_OFED or DOCA; OFED_DIR=none, the kernel's own stack
#   RT_WITHOUT=NAME   as if the kernel lacked this feature, to test its shim

# "make clean" has no configuration, and needs none of this.
ifdef CONFIG_MODULES

ifdef CONFIG_PREEMPT_RT
$(error restrack can't run on PREEMPT_RT: its hooks take spinlocks and allocate memory with \
preemption off, which would hang the machine)
endif
ifeq ($(CONFIG_X86_64)$(CONFIG_ARM64),)
$(error restrack runs only on x86-64 and arm64)
endif

restrack-need = $(if $(strip $(foreach option,$(1),$($(option)))),,\
	$(error restrack needs a kernel that was built with $(firstword $(1))))
$(call restrack-need,CONFIG_KRETPROBES)
$(call restrack-need,CONFIG_DYNAMIC_FTRACE_WITH_REGS CONFIG_DYNAMIC_FTRACE_WITH_ARGS)
$(call restrack-need,CONFIG_CGROUPS)

ifndef OFED_DIR
OFED_DIR := $(shell sh $(restrack-kernel)/find-ofed.sh '$(INSTALL_MOD_PATH)' \
	$(if $(CONFIG_ARM64),aarch64,x86_64) $(KERNELRELEASE))
endif

ifeq ($(OFED_DIR),none)
$(call restrack-need,CONFIG_INFINIBAND_USER_ACCESS)
restrack-rdma := $(srctree)/include
else ifeq ($(wildcard $(OFED_DIR)/Module.symvers),)
$(error restrack needs the headers of this kernel's MLNX_OFED or DOCA, which aren't in $(OFED_DIR): \
install mlnx-ofed-kernel-dkms or mlnx-ofa_kernel-devel, or set OFED_DIR)
else
restrack-rdma := $(OFED_DIR)/include
# In ccflags-y they would lose to the kernel's own, and the module would read the wrong memory.
NOSTDINC_FLAGS += -I$(restrack-rdma) -I$(restrack-rdma)/uapi
override KBUILD_EXTRA_SYMBOLS += $(OFED_DIR)/Module.symvers
ccflags-y += -DRT_OFED
endif

# $(call restrack-has,FEATURE,WORDS,HEADER)
restrack-has = $(if $(shell grep -sFwm1 '$(strip $(2))' $(3)),$(1))
restrack-linux := $(srctree)/include/linux
restrack-verbs := $(restrack-rdma)/rdma/ib_verbs.h

# Until the core allocated QPs, it freed them and MRs without waiting for those who read them.
ifeq ($(call restrack-has,y,DECLARE_RDMA_OBJ_SIZE(ib_qp),$(restrack-verbs)),)
$(error restrack needs the RDMA core of Linux 5.15 or later, as in EL 8.7 and MLNX_OFED 5.8: \
older ones free QPs and MRs while they are being read)
endif

restrack-features := \
	$(call restrack-has,FILL_RES_SRQ,fill_res_srq_entry,$(restrack-verbs)) \
	$(call restrack-has,OPTIONAL_STATISTICS,rdma_stat_desc,$(restrack-verbs)) \
	$(call restrack-has,DMABUF,reg_user_mr_dmabuf,$(restrack-verbs)) \
	$(call restrack-has,UMEM_DEVICE,*ibdev;,$(restrack-rdma)/rdma/ib_umem.h) \
	$(call restrack-has,PEER_MEMORY,is_peer,$(restrack-rdma)/rdma/ib_umem.h) \
	$(call restrack-has,ODP_MAP,hmm_dma_map,$(restrack-rdma)/rdma/ib_umem_odp.h) \
	$(call restrack-has,FTRACE_REGS,ftrace_regs,$(restrack-linux)/ftrace.h) \
	$(call restrack-has,FTRACE_FREE_FILTER,ftrace_free_filter,$(objtree)/Module.symvers) \
	$(call restrack-has,TASK_RETURNS,kretprobe_instances,$(restrack-linux)/sched.h) \
	$(call restrack-has,GET_KRETPROBE,get_kretprobe,$(restrack-linux)/kprobes.h) \
	$(call restrack-has,KERNEL_ARGUMENT,regs_get_kernel_argument,\
		$(srctree)/arch/$(SRCARCH)/include/asm/ptrace.h) \
	$(call restrack-has,USER_NOFAULT,copy_from_user_nofault,$(restrack-linux)/uaccess.h) \
	$(call restrack-has,LOCKDEP_ASSERT,lockdep_assert,$(restrack-linux)/lockdep.h) \
	$(shell grep -A2 '^struct genl_multicast_group' $(srctree)/include/net/genetlink.h | \
		grep -qw flags && echo GROUP_FLAGS)

ccflags-y += $(addprefix -DRT_HAVE_,$(filter-out $(RT_WITHOUT),$(restrack-features)))
ccflags-y += -include $(restrack-kernel)/backports.h

endif
