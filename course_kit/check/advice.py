"""What Python's commonest errors mean. Each piece of advice holds whatever the code was."""

import re
import traceback

_ADVICE = {
    "truth value of an array": "`if`, `and`, `or`, `max` and `min` work on single numbers. On arrays, use "
    "`np.where`, `&`, `|`, `np.maximum` and `np.minimum`.",
    "can be converted to Python scalars": "An array stands where a single number is needed, as in `float` or the "
    "`math` module. On arrays, use NumPy.",
    "does not have enough dimensions": "One side of a `@` is no array: it is a single number, or an object that "
    "holds the array that you want, such as a fit.",
    "mismatch in its core dimension": "The shapes on the two sides of a `@` do not match. Print them.",
    "could not be broadcast": "Two shapes do not match. Print them.",
    r"for \^|bitwise_xor": "In Python, a power is written `**`.",
    # With no line of the student's own after it, the call that failed is the checker's.
    r"positional argument[^\n]*\Z": "Keep the arguments that the statement gives, in that order.",
    "^NameError": "This name is misspelt, or the cell that defines it has not been run.",
    "NoneType": "Something is `None`, which is what a function gives if it has no `return` or is still to do.",
}
# The ways in which Python and NumPy say that there is nothing to take.
_EMPTY = re.compile(r"zero-size array|empty (sequence|list)|iterable argument is empty|with size 0\b")


def error_text(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()[:400]


def advice_on(error: str) -> str:
    return next((text for sign, text in _ADVICE.items() if re.search(sign, error)), "")


def cause_of(error: str) -> str:
    """The same for two errors that differ only in their place, their numbers and their names."""
    said = error.partition("\n")[0]
    if _EMPTY.search(said):
        return "nothing to take"
    kind, _, words = said.partition(":")
    return kind.rpartition(".")[2] + re.sub(r"\([^)]*\)|'[^']*'|-?\d+|\s", "", words)
