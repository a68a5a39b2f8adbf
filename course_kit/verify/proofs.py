"""The unit's own proofs, put to the checker that its students get."""

import re
from collections.abc import Iterator

from course_kit import paths
from course_kit.proofs.judging.findings import Relation, Verdict
from course_kit.proofs.judging.report import report
from course_kit.proofs.settings.setting import read_setting
from course_kit.source.load import load_source
from course_kit.source.questions import chapter_settings

_FOLD = re.compile(r"<details>.*?</summary>(.*?)</details>", re.DOTALL)


def own_proofs(unit: str) -> Iterator[tuple[str, list[Relation]]]:
    """Each worked solution and each fold that has a setting, under the name of that setting."""
    outline, bank = load_source(paths.source(unit))
    folds = {name: _FOLD.findall("".join(texts)) for name, texts in chapter_settings(outline).items()}
    for name, question in bank.questions.items():
        if name == question.label and question.setting:
            for text in folds.get(name) or [bank.worked.get(name, "")]:
                yield name, report(read_setting(question.setting), text).relations


def false_lines(unit: str) -> Iterator[str]:
    for name, relations in own_proofs(unit):
        for relation in relations:
            if relation.verdict is Verdict.FALSE:
                yield f"{unit}, {name}: the proof checker calls this false: {relation.text}"
