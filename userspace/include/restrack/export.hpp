// SPDX-License-Identifier: GPL-2.0
#pragma once

/// Marks what the shared library exports. Everything else in it is hidden.
#define RESTRACK_EXPORT __attribute__((visibility("default")))
