"""The mathematics and the data of the course, with no plotting and no Jupyter.

Each criterion is written as in the notebooks: no 1/n, no 1/2, no hidden intercept and no hidden scaling.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    # Topics load on first use, so that a notebook pays only for its own.
    if name.isidentifier() and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"course_lib has no topic {name!r}")
