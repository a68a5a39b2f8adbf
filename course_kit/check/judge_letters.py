"""Judge the answers that are letters: choices, and proofs put in order."""

from course_kit.check.compare import FormError, letters
from course_kit.check.keys import ChoiceKey, OrderKey
from course_kit.check.kinds import Choice, Order
from course_kit.check.plain import Plain
from course_kit.check.verdict import WELL_FORMED, Verdict, by_credit, inferring, right
from course_kit.english import counted


def judge_choice(exercise: Choice, key: ChoiceKey | None, data: Plain) -> Verdict:
    """The share of right options picked, less the share of wrong ones: picking all earns nothing."""
    picked = set(letters(data, exercise.labels))
    if len(picked) > 1 and not exercise.several:
        raise FormError("Exactly one option is right: give one letter.")
    if key is None:
        return WELL_FORMED

    def reasons(options: set[str]) -> tuple[str, ...]:
        return tuple(f"**({option})** {key.reasons[option]}" for option in sorted(options))

    true = set(key.right)
    if picked == true:
        return right("\n\n".join(reasons(true)))
    mistakes = reasons(picked - true)
    missing = ["At least one right option is missing."] if exercise.several and true - picked else []
    credit = len(picked & true) / len(true) - len(picked - true) / (len(exercise.labels) - len(true))
    return inferring(by_credit(credit, "\n\n".join([*mistakes, *missing]), mistakes), *missing)


def judge_order(exercise: Order, key: OrderKey | None, data: Plain) -> Verdict:
    """The share of steps that are established where they stand, less the share of false steps kept."""
    given = letters(data, exercise.labels)
    if key is None:
        return WELL_FORMED
    established: set[str] = set()
    early = []
    for step in (step for step in given if step in key.steps):
        if set(key.steps[step]) <= established:
            established.add(step)
        else:
            early.append(step)

    mistakes = tuple(
        f"**Step ({step}) does not belong.** {key.false[step]}" for step in given if step in key.false
    )
    remarks = list(mistakes)
    if early:
        remarks.append(f"Step ({early[0]}) rests on something that you have not established by then.")
    if missing := len(set(key.steps) - set(given)):
        remarks.append(f"The proof needs {counted(missing, 'more step')}.")
    if not remarks:
        return right("Each step follows from those before it.")
    credit = len(established) / len(key.steps) - len(mistakes) / len(key.false)
    return inferring(by_credit(credit, "\n\n".join(remarks), mistakes), *remarks)
