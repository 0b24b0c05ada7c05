/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_STACK_H
#define RT_KERNEL_STACK_H

int rt_stack_confirm(void);

#endif
