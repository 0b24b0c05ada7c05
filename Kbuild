# SPDX-License-Identifier: GPL-2.0

obj-m := restrack.o

ifdef CONFIG_PREEMPT_RT
$(error restrack can't run on PREEMPT_RT: its hooks take spinlocks and allocate memory with \
preemption off, which would hang the machine)
endif

# Every source under kmod/, but for those that the build itself leaves there.
restrack-sources := $(filter-out %.mod.c,$(wildcard $(addprefix $(src)/kmod/,*.c */*.c */*/*.c)))
restrack-y := $(patsubst $(src)/%.c,%.o,$(sort $(restrack-sources)))

ccflags-y := -I$(src) -I$(src)/kmod -DRT_VERSION=\"$(shell cat $(src)/VERSION)\"

# Drivers couldn't add to the listing of SRQs before these operations came.
restrack-verbs := $(srctree)/include/rdma/ib_verbs.h
ccflags-y += $(shell grep -qs fill_res_srq_entry $(restrack-verbs) && echo -DRT_HAVE_FILL_RES_SRQ)

ccflags-y += $(if $(wildcard $(srctree)/include/linux/hmm-dma.h),-DRT_HAVE_HMM_DMA)
