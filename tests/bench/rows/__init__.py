# SPDX-License-Identifier: GPL-2.0
"""Every file in this folder adds its rows."""

import importlib
import pkgutil


def load_all():
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
