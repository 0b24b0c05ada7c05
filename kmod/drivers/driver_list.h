/* SPDX-License-Identifier: GPL-2.0 */
/* Every driver that has a folder here. */

RT_DRIVER(bnxt_re);
RT_DRIVER(efa);
RT_DRIVER(irdma);
RT_DRIVER(rxe);
RT_DRIVER(mlx5);
