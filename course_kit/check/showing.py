"""Show a card wherever in a cell it is asked for, and only once."""

import sys
from copy import copy
from typing import Any, TypeVar

_Card = TypeVar("_Card")


def running_shell() -> Any:
    """None outside IPython, which is slow to import."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def shown_now(card: _Card, metadata: dict[str, Any] | None = None) -> _Card:
    """Returns a copy that shows nothing more as the last value of a cell."""
    if not running_shell():
        return card
    from IPython.display import display

    display(card, metadata=metadata)
    silent = copy(card)
    vars(silent)["_ipython_display_"] = lambda: None
    return silent
