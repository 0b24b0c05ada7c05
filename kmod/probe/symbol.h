/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_SYMBOL_H
#define RT_PROBE_SYMBOL_H

#include <linux/kallsyms.h>
#include <linux/module.h>

/* "module:function", as kprobes takes it. */
#define RT_SYMBOL_SIZE (MODULE_NAME_LEN + 128)

/* A function to find. @module is NULL if it is built into the kernel. */
struct rt_symbol {
	const char *module;
	const char *name;
	unsigned long address;
	int error;
};

void rt_symbol_format(char buffer[RT_SYMBOL_SIZE], const char *module, const char *name);
void rt_symbols_find(struct rt_symbol *symbols, size_t count);
void *rt_symbol_callable(const struct rt_symbol *symbol);

#endif
