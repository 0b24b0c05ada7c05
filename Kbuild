# SPDX-License-Identifier: GPL-2.0

obj-m := restrack.o

restrack-kernel := $(src)/kmod/kernel
include $(restrack-kernel)/features.mk

# Every source under kmod/, but for those that the build itself leaves there.
restrack-sources := $(filter-out %.mod.c,$(wildcard $(addprefix $(src)/kmod/,*.c */*.c */*/*.c)))
restrack-y := $(patsubst $(src)/%.c,%.o,$(sort $(restrack-sources)))

ccflags-y += -I$(src) -I$(src)/kmod -DRT_VERSION=\"$(shell cat $(src)/VERSION)\"
