# SPDX-License-Identifier: GPL-2.0
"""Turns uapi/restrack.yaml into tables: a module for each reader of them."""
