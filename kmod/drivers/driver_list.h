/* SPDX-License-Identifier: GPL-2.0 */
/* Every driver that has a folder here. */

RT_DRIVER(rxe)
