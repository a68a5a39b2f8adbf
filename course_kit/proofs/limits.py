"""What the checker refuses at once. Work is counted and not timed, so that a text always gets the same verdicts."""

LONGEST_PROOF = 20_000  # characters
MOST_RELATIONS = 150
LONGEST_SIDE = 400  # symbols on one side of a relation
DEEPEST_NESTING = 12  # brackets, or sums and integrals
DEEPEST_EVALUATION = 60  # formulas within formulas, through definitions too
MOST_TERMS = 200  # of a finite sum
MOST_READINGS = 24

# A unit of work is one entry of an array. Visiting a part of a formula costs as much as a few thousand.
WORK_OF_A_VISIT = 3_000
# To compare two sides, and to explain a failure.
WORK_OF_A_COMPARISON = 600_000
WORK_OF_A_PATTERN = 2_000_000
WORK_OF_A_RELATION = 50_000_000
WORK_OF_A_PROOF = 100_000_000


class Unchecked(Exception):
    """Why a formula is left alone, as the end of a sentence."""
