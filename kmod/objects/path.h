/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_PATH_H
#define RT_OBJECTS_PATH_H

#include "device.h"

void rt_path_describe(struct ib_device *ibdev, const struct rdma_ah_attr *path, struct rt_row *row);

#endif
