// SPDX-License-Identifier: GPL-2.0
/* Finds functions that the kernel doesn't export to us, by asking kprobes where they are. */

#include <linux/kprobes.h>
#include <linux/slab.h>

#include "symbol.h"

/* The size of the landing pad that branch tracking puts in front of a function's probe site. */
#define LANDING_PAD 4

struct lookup {
	struct kprobe probe;
	char name[RT_SYMBOL_SIZE];
};

/* Names of static functions aren't unique, so the module is always given. */
void rt_symbol_format(char buffer[RT_SYMBOL_SIZE], const char *module, const char *name)
{
	snprintf(buffer, RT_SYMBOL_SIZE, "%s%s%s", module ?: "", module ? ":" : "", name);
}

/* Sets each symbol's probe site, or its error: -ENOENT if there is no such function. */
void rt_symbols_find(struct rt_symbol *symbols, size_t count)
{
	struct lookup *lookups = kcalloc(count, sizeof(*lookups), GFP_KERNEL);
	struct kprobe **registered = kcalloc(count, sizeof(*registered), GFP_KERNEL);
	size_t i, found = 0;

	for (i = 0; i < count; i++) {
		symbols[i].address = 0;
		symbols[i].error = -ENOMEM;
		if (!lookups || !registered)
			continue;

		rt_symbol_format(lookups[i].name, symbols[i].module, symbols[i].name);
		lookups[i].probe.symbol_name = lookups[i].name;
		lookups[i].probe.flags = KPROBE_FLAG_DISABLED;
		symbols[i].error = register_kprobe(&lookups[i].probe);
		if (symbols[i].error)
			continue;
		symbols[i].address = (unsigned long)lookups[i].probe.addr;
		registered[found++] = &lookups[i].probe;
	}

	/* All at once, as each call waits for a grace period. */
	unregister_kprobes(registered, found);
	kfree(registered);
	kfree(lookups);
}

/* The function's first byte, or NULL. Only an exported function may be called through it. */
void *rt_symbol_callable(const struct rt_symbol *symbol)
{
	char place[KSYM_SYMBOL_LEN];
	unsigned int back;

	for (back = 0; symbol->address && back <= LANDING_PAD; back += LANDING_PAD) {
		sprint_symbol(place, symbol->address - back);
		if (str_has_prefix(place, symbol->name) && strstr(place, "+0x0/"))
			return (void *)(symbol->address - back);
	}
	return NULL;
}
