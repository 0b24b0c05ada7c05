/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_RXE_ERRORS_H
#define RT_DRIVERS_RXE_ERRORS_H

int rt_rxe_errors_start(void);
void rt_rxe_errors_stop(void);

#endif
