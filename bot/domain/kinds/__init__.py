"""The kinds of task, one to a file. Each is found here, so a new one needs no line anywhere else."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    if _module.name.isidentifier():  # Not a stray copy, such as "fork 2.py".
        import_module(f"{__name__}.{_module.name}")
