/* SPDX-License-Identifier: GPL-2.0 */
/* Generated from uapi/restrack.yaml by scripts/generate. Do not edit. */

#ifndef RT_CORE_LAYOUTS_H
#define RT_CORE_LAYOUTS_H

#define RT_KINDS 17
#define RT_OBJECT_KINDS 8
#define RT_STORED_SIZE 128
#define RT_ROW_SIZE 176

#endif
