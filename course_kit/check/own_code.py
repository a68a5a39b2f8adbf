"""Tell a student's own code from a library's."""

import os
from typing import Any

Namespace = dict[str, Any]


def is_own(scope: Namespace, namespace: Namespace) -> bool:
    """Whether these globals are the notebook's, or those of a helper file in or below its folder."""
    if scope is namespace:
        return True
    file, name = scope.get("__file__"), str(scope.get("__name__"))
    if not isinstance(file, str) or name.startswith(("course_kit", "course_lib")):
        return False
    # An environment may lie in that folder too.
    is_installed = "site-packages" in file or file.startswith(os.path.dirname(os.__file__))
    return not is_installed and os.path.abspath(file).startswith(os.getcwd() + os.sep)
