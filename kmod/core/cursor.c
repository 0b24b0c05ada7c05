// SPDX-License-Identifier: GPL-2.0
#include <linux/ctype.h>
#include <linux/kernel.h>

#include "cursor.h"

#define ID_LENGTH (2 * RT_LOAD_ID_SIZE)

/* @text starts zeroed, and keeps the load's id from one call to the next. */
void rt_cursor_format(char text[RT_CURSOR_SIZE], u64 seq)
{
	if (!text[0])
		*bin2hex(text, rt_load_id, RT_LOAD_ID_SIZE) = '-';
	snprintf(text + ID_LENGTH + 1, RT_CURSOR_SIZE - ID_LENGTH - 1, "%llu", seq);
}

int rt_cursor_parse(const char *text, u64 *seq, bool *is_of_this_load)
{
	u8 id[RT_LOAD_ID_SIZE];

	if (strlen(text) < ID_LENGTH + 2 || hex2bin(id, text, sizeof(id)) ||
	    text[ID_LENGTH] != '-' || !isdigit(text[ID_LENGTH + 1]) ||
	    kstrtou64(text + ID_LENGTH + 1, 10, seq))
		return -EINVAL;
	*is_of_this_load = !memcmp(id, rt_load_id, sizeof(id));
	return 0;
}
