/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_VERB_COMMAND_H
#define RT_WATCH_VERB_COMMAND_H

#include "objects/failed_verb.h"
#include "objects/verb_call.h"

bool rt_verb_command_read(const struct rt_verb_call *call, struct rt_verb_command *command);

#endif
