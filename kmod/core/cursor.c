// SPDX-License-Identifier: GPL-2.0
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "cursor.h"

#define ID_LENGTH (2 * RT_LOAD_ID_SIZE)

/* @text starts zeroed, and keeps the load's id from one call to the next. */
void rt_cursor_format(char text[RT_CURSOR_SIZE], u64 seq)
{
	if (!text[0])
		snprintf(text, RT_CURSOR_SIZE, "%*phN-", RT_LOAD_ID_SIZE, rt_load_id);
	snprintf(text + ID_LENGTH + 1, RT_CURSOR_SIZE - ID_LENGTH - 1, "%llu", seq);
}

int rt_cursor_parse(const char *text, u64 *seq, bool *is_of_this_load)
{
	char own[RT_CURSOR_SIZE] = "";

	if (strspn(text, "0123456789abcdefABCDEF") != ID_LENGTH || text[ID_LENGTH] != '-' ||
	    !isdigit(text[ID_LENGTH + 1]) || kstrtou64(text + ID_LENGTH + 1, 10, seq))
		return -EINVAL;
	rt_cursor_format(own, 0);
	*is_of_this_load = !strncasecmp(text, own, ID_LENGTH);
	return 0;
}
