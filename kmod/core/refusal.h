/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_REFUSAL_H
#define RT_CORE_REFUSAL_H

/* Why a request is refused. @text is a literal, which is all that 6.1's extended ack takes. */
struct rt_refusal {
	int error;
	const char *text;
};

static inline int rt_refuse(struct rt_refusal *refusal, int error, const char *text)
{
	*refusal = (struct rt_refusal){ error, text };
	return error;
}

#endif
