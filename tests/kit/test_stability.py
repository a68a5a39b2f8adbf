"""`hdstats verify` refuses results that depend on round-off, and the banks that it made us mend stay mended."""

import numpy as np
import pytest
import scipy.linalg
from numpy.linalg import inv

from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Formula, Function, Mistake
from course_kit.check.verdict import Status
from course_kit.verify.bench import Bench
from course_kit.verify.stability import instabilities
from tests.grading.submissions import hdstats_in

LEVEL = 0.05
RNG = np.random.default_rng(0)
WIDE, TALL, Y = RNG.normal(size=(12, 20)), RNG.normal(size=(12, 3)), RNG.normal(size=12)
WHOLE = np.array([[1, 3, 4], [1, 4, 5], [1, 2, 3], [1, 7, 8], [1, 5, 6]])
ROTATION = np.linalg.qr(TALL).Q


def found(reference, *arguments, **options):
    """What is refused under five seeds, as the command tries by default."""
    case = dict(zip("abc", arguments, strict=False))
    exercise = Function(id="f", cases=lambda rng: [case], reference=reference, **options)
    judge = Judge(Bank("unit", {"f": exercise}, {}, {}), "f")
    return [line for seed in "12345" for line in instabilities(judge, seed)]


def ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def test_adding_lambda_to_every_entry_is_refused_only_where_it_is_singular():
    slip = Mistake("Every entry.", lambda X, y, lam: np.linalg.solve(X.T @ X + lam, X.T @ y))
    lines = found(ridge, WIDE, Y, 17.0, mistakes=[slip])
    assert len(lines) == 5
    for words in "seed 1", "the mistake 'Every entry.'", "input 1 of 1", "(12, 20)", "Change `cases`":
        assert words in lines[0]
    assert not found(ridge, WIDE[:, :13], Y, 17.0, mistakes=[slip])


@pytest.mark.parametrize("X", [WHOLE, WHOLE * 1.0, TALL[:, [0, 0, 1]], TALL * [1, 0, 1], np.ones((4, 2))])
@pytest.mark.parametrize("invert", [inv, scipy.linalg.inv, np.linalg.cholesky])
def test_an_exactly_singular_system_is_refused(X, invert):
    lines = found(lambda X: invert(X.T @ X), X)
    assert len(lines) == 5 and "the key" in lines[0] and "singular" in lines[0]


UNSTABLE = {
    "a tie through a product": (lambda X, y: np.abs(X.T @ y).argmax(), ROTATION, ROTATION @ [1, -1, 0.5]),
    "a tie of copied columns": (lambda X, y: (X.T @ y).argmax(), TALL[:, [0, 0]], Y),
    "a sum on a threshold": (lambda x, t: x.sum() <= t, np.array([0.1, 0.2]), 0.3),
    "an error on one side": (lambda x, t: 1 / int(x + 0.25 >= t), 0.1, 0.35),
    "an ill-conditioned system": (np.linalg.solve, scipy.linalg.hilbert(10), np.ones(10)),
    "an arbitrary eigenvector": (lambda X: np.linalg.eigh(X @ X.T).eigenvectors[:, 0], TALL),
    "the Q of dependent columns": (lambda X: np.linalg.qr(X).Q, np.vander(np.arange(9), 2) @ WHOLE[:2]),
}
STABLE = {
    "values on a threshold": (lambda z, t: z * (np.abs(z) > t), np.array([0.3, -0.3, 0, 0.7]), 0.3),
    "half a threshold": (lambda z, lam: np.abs(z) > lam / 2, np.array([[0.3, 0.1], [-0.3, 2]]), 0.6),
    "a threshold in the code": (lambda p: (p <= LEVEL, p < 0.1), np.array([0.05, 0.1])),
    "ties": (lambda x: np.argsort(x, kind="stable"), np.array([0.7, 0.1, 0.7, 0.1])),
    "an exact product": (lambda X, y: (X.T @ y).argmax(), np.array([[1.0, 2], [3, 1]]), np.array([1, 0.5])),
    "a division by zero": (lambda a, b: a / b, 0.3, 0.0),
    "infinities": (lambda x: np.log(1 - x), np.array([1, 0.3, -np.inf, np.nan])),
    "least squares on copies": (lambda X, y: X @ np.linalg.lstsq(X, y)[0], TALL[:, [0, 0, 1]], Y),
    "unequal units": (inv, np.diag([1e-20, 0.3])),
    "a solve of the wrong shape": (np.linalg.solve, TALL, Y),
    "a generator": (lambda rng, sigma: rng.normal(0, sigma), RNG, 0.3),
}


@pytest.mark.parametrize("name", UNSTABLE)
def test_an_unstable_key_is_refused(name):
    assert "a right answer could lose its marks" in found(*UNSTABLE[name])[0]


@pytest.mark.parametrize("name", STABLE)
def test_deliberate_edges_pass(name):
    assert not found(*STABLE[name])


def test_a_key_is_held_to_its_own_tolerance_or_its_verify():
    hilbert = UNSTABLE["an ill-conditioned system"]
    assert not found(*hilbert, rtol=0.1)

    def in_kernel(v, expected, X):
        return None if np.allclose(v @ X, 0) else "Not in the kernel."

    key, X = UNSTABLE["an arbitrary eigenvector"]
    assert not found(key, X, verify=in_kernel)
    (line, *_) = found(key, X, verify=in_kernel, mistakes=[Mistake("Twice.", lambda X: 2 * key(X))])
    assert "the mistake 'Twice.'" in line


def test_a_formula_is_tried_too():
    exercise = Formula(id="f", cases=lambda rng: [{"x": 0.3}], reference=lambda x: np.sin(1e15 * x))
    bank = Bank("unit", {"f": exercise})
    (line,) = instabilities(Judge(bank, "f"), "1")
    assert "the key" in line and "x: 0.3" in line


@pytest.mark.slow
def test_the_command_refuses_a_private_copy_of_the_lasso_with_a_very_wide_ridge(tmp_path):
    assert hdstats_in(tmp_path, "new", "04_lasso").returncode == 0
    source = tmp_path / "solutions/04_lasso/04_lasso.py"
    source.write_bytes(source.read_bytes().replace(b"cases=ridge_problems", b"cases=penalised_regressions"))
    assert hdstats_in(tmp_path, "build").returncode == 0
    run = hdstats_in(tmp_path, "verify", "--seeds", "1")
    assert run.returncode != 0
    assert "04_lasso, ridge: under seed practice, the mistake 'You add λ to every entry" in run.stderr
    assert "singular system" in run.stderr


@pytest.mark.parametrize(
    ("unit", "id", "result", "told"),
    [
        ("04_lasso", "ridge", "np.linalg.solve(X.T @ X + a[1], X.T @ a[0])", "every entry"),
        ("04_lasso", "ridge", "np.linalg.inv(a[1] + X.T @ X) @ X.T @ a[0]", "every entry"),
        ("02_variable_selection", "residual", "a[0] - X @ np.linalg.inv(X.T @ X) @ X.T @ a[0]", "singular"),
        ("02_variable_selection", "residual", "a[0] - X @ np.linalg.solve(X.T @ X, a[0] @ X)", "singular"),
    ],
)
def test_a_slip_is_named_however_it_is_rounded(unit, id, result, told):
    bench = Bench(unit)
    answers = bench.replacing(id, f"def {id}(X, *a): return {result}")
    assert all(told in bench.verdict(id, answers, str(seed)).message for seed in range(20))


def test_ridge_is_still_tried_with_more_columns_than_rows():
    assert any(case["X"].shape[1] > len(case["y"]) for case in Bench("04_lasso").judge("ridge").inputs)


@pytest.mark.parametrize(("factor", "status"), [("1 - 2e-16", Status.RIGHT), ("1 - 1e-9", Status.WRONG)])
def test_a_sure_threshold_may_fall_short_by_round_off_only(factor, status):
    bench = Bench("01_wavelets")
    code = f"def sure_threshold(x, sigma, best=official): return best(x, sigma) * ({factor})"
    bench.official["official"] = bench.official["sure_threshold"]
    assert bench.verdict("sure_threshold", bench.replacing("sure_threshold", code)).status is status
