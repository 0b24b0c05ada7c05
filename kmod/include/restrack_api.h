/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RESTRACK_API_H
#define RESTRACK_API_H

/* What restrack offers to other modules. They see every object and field. */

#include <linux/types.h>

#include "../../uapi/restrack.h"

struct ib_device;
struct ib_qp;
struct restrack_object;

/**
 * restrack_qp_set_name() - list a kernel QP under another consumer's name
 * @qp: a QP that the caller created
 * @name: 1 to 55 bytes, which are copied
 *
 * The name lasts as long as the QP does.
 *
 * Context: any.
 * Return: 0, -EINVAL for a program's QP or a name of the wrong length, -ENOENT if the QP
 * isn't tracked, or -ENOMEM.
 */
int restrack_qp_set_name(struct ib_qp *qp, const char *name);

/**
 * restrack_count() - count a device's objects of one kind
 * @ibdev: the device
 * @kind: a kind of object, such as RESTRACK_KIND_QP
 *
 * Takes the same time for any count. Drivers' internal QPs are left out.
 *
 * Context: any.
 * Return: the count, -EINVAL for another kind, or -ENODEV if the device isn't tracked.
 */
long restrack_count(struct ib_device *ibdev, enum restrack_kind kind);

/**
 * restrack_visit() - call a function for each of a device's objects of one kind
 * @ibdev: the device
 * @kind: a kind of object, such as RESTRACK_KIND_QP
 * @visit: gets each object in order of id, and returns non-zero to stop. It runs under SRCU
 *	and may sleep, but it must not keep the object or wait for a device to be removed.
 * @context: passed to @visit
 *
 * An object that exists throughout is visited exactly once. Fields that change without a
 * hook have their last observed values.
 *
 * Context: may sleep.
 * Return: 0, what @visit returned, -EINVAL for another kind, or -ENODEV if the device isn't
 * tracked.
 */
int restrack_visit(struct ib_device *ibdev, enum restrack_kind kind,
		   int (*visit)(const struct restrack_object *object, void *context),
		   void *context);

/**
 * restrack_visit_in_destroy_order() - visit all of a device's objects, users first
 * @ibdev: the device
 * @visit: as for restrack_visit(). It may destroy the object that it is given.
 * @context: passed to @visit
 *
 * For a driver that must tear a device down after a reset. Each object comes before all that
 * it uses, and otherwise the newest comes first, as in "restrack tree order". Drivers' internal
 * QPs are included, since they too use CQs and PDs. An object that has gone by its turn is
 * skipped, and one that is created after the call began may be.
 *
 * Context: may sleep.
 * Return: 0, what @visit returned, -ENOMEM, or -ENODEV if the device isn't tracked.
 */
int restrack_visit_in_destroy_order(struct ib_device *ibdev,
				    int (*visit)(const struct restrack_object *object,
						 void *context),
				    void *context);

/* The kind of a visited object, and its own number, such as a QP's lqpn or a PD's pdn. */
enum restrack_kind restrack_object_kind(const struct restrack_object *object);
u32 restrack_object_id(const struct restrack_object *object);

/**
 * restrack_object_number() - read a numeric field of a visited object
 * @object: as given to the visitor
 * @field: a field of the object itself, or RESTRACK_A_PID for the pid in the initial namespace
 * @value: where to put it
 *
 * Return: 0, or -ENODATA if the object has no such number.
 */
int restrack_object_number(const struct restrack_object *object, enum restrack_row_attr field,
			   u64 *value);

#endif
