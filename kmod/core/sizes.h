/* SPDX-License-Identifier: GPL-2.0 */
/* Generated from uapi/restrack.yaml by scripts/generate. Do not edit. */

#ifndef RT_CORE_SIZES_H
#define RT_CORE_SIZES_H

#define RT_KINDS 44
#define RT_SHELVES 12
#define RT_COPY_STEP 32
#define RT_STORED_SIZE 144
#define RT_ROW_SIZE 248

#endif
