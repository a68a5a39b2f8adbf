"""Check a text in a setting that a test writes."""

from course_kit.proofs.judging.report import report
from course_kit.proofs.settings.setting import read_setting


def setting_of(lines):
    return read_setting(tuple(enumerate(lines.strip().splitlines(), 1)))


def relations(setting, text):
    return report(setting_of(setting), text).relations


def verdicts(setting, text):
    return [relation.verdict.value for relation in relations(setting, text)]
