"""Turn IPython's syntax into Python, line for line, with IPython's own transformer."""

import ast
import re
from tokenize import TokenError

# These run the rest of their cell, or line, as Python. Others become calls to `get_ipython()`.
_PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun)\b")
_TIMED_LINE = re.compile(r"get_ipython\(\)\.run_line_magic\('time', ('.*'|\".*\")\)$")
_MOST_MAGICS = 100


def as_python(source: str) -> str:
    # Slow to import, and most notebooks hold plain Python only.
    from IPython.core.inputtransformer2 import TransformerManager

    transformer = TransformerManager()
    lines = [f"{line}\n" for line in source.split("\n")]
    count = len(lines)
    while True:
        for clean in transformer.cleanup_transforms:
            lines = clean(lines)
        if not lines or not _PYTHON_CELL.match(lines[0]):
            break
        lines = lines[1:]
    above = ["\n"] * (count - len(lines))
    for transform in transformer.line_transforms:
        lines = transform(lines)
    for _ in range(_MOST_MAGICS):
        try:
            is_changed, changed = transformer.do_one_token_transform(lines)
        except (TokenError, IndexError):
            is_changed = False
        if not is_changed:
            return "".join(above + lines).removesuffix("\n")
        place = next(place for place, line in enumerate(changed) if line != lines[place])
        changed[place] = _TIMED_LINE.sub(lambda timed: ast.literal_eval(timed[1]) or "None", changed[place])
        # IPython joins continued lines into one.
        lines = [*changed[: place + 1], *["\n"] * (len(lines) - len(changed)), *changed[place + 1 :]]
    raise SyntaxError(f"the cell holds over {_MOST_MAGICS} magics")
