// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "request.h"

#include <infiniband/verbs.h>

namespace verbs_shell {

bool has_path(const Request& request);

/// [dlid=] [sl=] [dgid= [sgid_index=] [tclass=]]
/// RoCE needs a dgid. InfiniBand needs a dlid, and a dgid adds a GRH to it.
ibv_ah_attr path(Request& request);

} // namespace verbs_shell
