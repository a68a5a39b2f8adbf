"""Slips in a setting that reading it does not show."""

from math import inf

import numpy as np

from course_kit.proofs.evaluating.context import SIZES, Budget
from course_kit.proofs.evaluating.values import condition
from course_kit.proofs.judging.examining.trial import Bench
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.settings.setting import Setting
from course_kit.source.percent import Slip


def require_sound(setting: Setting) -> None:
    bench = Bench(setting, Budget(inf), {})
    for subject, line in setting.lines.items():
        try:
            if isinstance(subject, Node) and subject in setting.assumptions:
                if not condition(bench.value(subject, setting.scope)[0]).any():
                    raise Unchecked("no instance meets it")
            elif isinstance(subject, Node):
                bench.where(subject, setting.scope, SIZES[-1])
            elif subject in setting.scope and subject.name[0].isalpha():
                _try_symbol(bench, subject.form, setting)
        except Unchecked as error:
            raise Slip(line, f"this line of a setting cannot be computed: {error}") from None


def _try_symbol(bench: Bench, form: Node, setting: Setting) -> None:
    value = bench.value(form, setting.scope, SIZES[-1])[0]
    if isinstance(value, np.ndarray) and not np.isfinite(value).any():
        raise Unchecked("it is undefined in every instance")
