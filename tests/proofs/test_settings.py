"""The language of settings: what each line draws or defines, and what a bad one is told."""

from math import inf

import numpy as np
import pytest
from scipy import stats

from course_kit.proofs.evaluating.context import SIZES, Budget, Env, Run
from course_kit.proofs.evaluating.evaluate import visit
from course_kit.proofs.judging.soundness import require_sound
from course_kit.proofs.reading.tree import Name
from course_kit.source.percent import Slip
from tests.proofs.checking import setting_of, verdicts


def values(lines, names, is_sampling=False):
    setting = setting_of(lines)
    env = Env(Run(setting.world(SIZES[0]), visit, Budget(inf)), setting.scope, is_sampling=is_sampling)
    return [env.value(Name(name)) for name in names]


def stacked(array):
    return array.reshape(-1, *array.shape[-2:])


def drawn(lines, name="x", is_sampling=False):
    return stacked(values(lines, [name], is_sampling)[0])


def has_both_signs(x):
    return x.min() < 0 < x.max()


def is_proper(mask):
    return (mask.any(axis=1) & ~mask.all(axis=1)).all()


@pytest.mark.parametrize(
    ("line", "shape", "promise"),
    [
        ("x : real", (1, 1), has_both_signs),
        ("x : positive", (1, 1), lambda x: 0 < x.min() < 1 < x.max()),
        ("x : between(2, 5)", (1, 1), lambda x: 2 < x.min() < 3 and 4 < x.max() < 5),
        ("x : between(2, 5, 3, 2)", (3, 2), lambda x: 2 < x.min() < x.max() < 5),
        ("x : vector(4)", (4, 1), lambda x: x.all() and has_both_signs(x)),
        ("x : matrix(4, 3)", (4, 3), lambda x: (np.linalg.matrix_rank(x) == 3).all()),
        ("x : sparse(4)", (4, 1), lambda x: is_proper(x != 0)),
        ("x : orthonormal(4, 3)", (4, 3), lambda x: np.allclose(x.swapaxes(1, 2) @ x, np.eye(3))),
        (r"x \in (0, 1)", (1, 1), lambda x: 0 < x.min() < x.max() < 1),
        (r"x \in \{-1, 1\}", (1, 1), lambda x: set(x.flat) == {-1, 1}),
        (r"x \in \{1, \dots, 5\}", (1, 1), lambda x: set(x.flat) == {1, 2, 3, 4, 5}),
        (r"any x \in \mathbb N", (1, 1), lambda x: set(x.flat) == {0, 1, 2, 3}),
        (r"any x \in \mathbb Z", (1, 1), lambda x: has_both_signs(x) and (x == x.round()).all()),
    ],
)
def test_a_draw_keeps_its_promise(line, shape, promise):
    x = drawn(line)
    assert x.shape[1:] == shape
    assert len(np.unique(x, axis=0)) > 1
    assert promise(x)


def test_a_subset_is_neither_empty_nor_full_and_holds_its_members():
    subset, member = values("S : subset(4)\n" + r"x \in S", "Sx")
    masks = stacked(subset.mask)
    assert is_proper(masks)
    assert set(masks.sum(axis=1).flat) == {1, 2, 3}
    assert all(mask[int(x) - 1, 0] for mask, x in zip(masks, member.flat, strict=True))


def test_around_often_comes_near_its_centre_and_sometimes_does_not():
    centre, x = values("c : between(20, 30, 4)\nany x : around(c)", "cx")
    assert 0.25 < (np.linalg.norm(x - centre, axis=-2) < 10).mean() < 0.75


def test_a_copy_equals_its_model_but_is_not_random():
    setting = r"Y \sim N(0, 1)" + "\nx : copy(Y)"
    assert np.array_equal(*values(setting, "Yx"))
    assert np.array_equal(drawn(setting, is_sampling=True), drawn(setting))


def test_a_draw_depends_on_its_name_and_not_on_the_lines_before_it():
    alone, (other, after) = drawn("x : vector(3)"), values("y, x : vector(3)", "yx")
    assert np.array_equal(alone, stacked(after))
    assert not np.array_equal(other, after)


@pytest.mark.parametrize(
    ("written", "law"),
    [
        ("N(1, 4)", stats.norm(1, 2)),
        ("uniform(1)", stats.uniform()),
        ("Bernoulli(0.3)", stats.bernoulli(0.3)),
        ("Poisson(2)", stats.poisson(2)),
        (r"\chi^2(3)", stats.chi2(3)),
        ("t(5)", stats.t(5)),
    ],
)
def test_a_sample_has_its_law(written, law):
    sample = drawn(rf"x \sim {written}", is_sampling=True)
    for point in -0.5, 0.4, 1.5, 3.5:
        assert (sample <= point).mean() == pytest.approx(law.cdf(point), abs=0.01)


def test_a_gaussian_sample_has_exact_moments():
    setting = r"x \sim N(0, \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix})"
    sample = drawn(setting, is_sampling=True)[..., 0]
    assert np.allclose(sample.mean(axis=0), 0)
    assert np.allclose(np.cov(sample.T, bias=True), [[2, 1], [1, 3]])


def test_sizes_after_a_gaussian_law_give_a_matrix_of_copies():
    assert drawn(r"x \sim N(0, 1, 4, 3)").shape[1:] == (4, 3)


def test_the_lasso_of_an_orthonormal_design_is_a_soft_threshold():
    design, response, fit = values("X : orthonormal(5, 3)\nY : vector(5)\nb = lasso(X, Y, 1)", "XYb")
    z = design.swapaxes(-1, -2) @ response
    assert np.allclose(fit, np.sign(z) * np.maximum(np.abs(z) - 0.5, 0))


def test_eigenvalues_go_down_with_their_vectors_and_sorted_goes_up():
    setting = "X : matrix(5, 3)\nG = X^T X\nd = eigenvalues(G)\nV = eigenvectors(G)\ns = sorted(d)"
    gram, down, vectors, up = values(setting, "GdVs")
    assert np.allclose(gram @ vectors, vectors * down.swapaxes(-1, -2))
    assert (np.diff(up, axis=-2) > 0).all()
    assert np.array_equal(up, down[..., ::-1, :])


VECTORS = r"""
p = 4
any j \in \{1, \dots, p\}
any u : vector(p)
b : sparse(p)
"""


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        ("c_j(u) = u_j + j", "c_2(b) - b_2 = 2", "c_2(b) - b_2 = 1"),
        ("w = (j^2)_j", r"\|w\|_1 = 30", r"\|w\|_1 = 10"),
        (r"S = \{j : b_j \ne 0\}", r"|S| = \|b\|_0", "|S| = p"),
        (
            r"Z \sim N(0, 1)" + "\n" + r"\Omega = \{Z > 0\}",
            r"\mathbb P(\Omega) = 1/2",
            r"\mathbb P(\Omega) = 1/4",
        ),
        (r"\square^{(j)} = j \square", "b^{(3)} - b = 2b", "b^{(3)} - b = 3b"),
        (r"\|u\|_p = \|u\|/2", r"4\|b\|_p^2 = \|b\|^2", r"2\|b\|_p^2 = \|b\|^2"),
        (r"m = \arg\min_j (j - 3)^2", "2m = 6", "2m = 4"),
        ("a : real\nassume a > 0", "|a| = a", "|a| = -a"),
        ("any t : between(0, 1)\nfunctions on [0, 1]\nf(t) = t", r"\|f\|^2 = 1/3", r"\|f\|^2 = 1/2"),
        (r"Z \sim N(0, 1)" + "\nN = 2Z", r"\mathbb E[N^2] = 4", r"\mathbb E[N^2] = 2"),
        ("w = (j(-1)^j)_j\nm = w_{(2)}", "2m = -6", "2m = 4"),
        ("a, c : real\nassume a > 0, c > a", "|c| = c", "|c| = -c"),
        ("any m : subset(p)\nL_j = 1\nL_m = 2", "3L_j = 6", "3L_j = 3"),
        ("a = 1\nc = 2a\na = 5", "c + 1 = 11", "c + 1 = 3"),
        ("a : real\na : positive", "|a| = a", "|a| = -a"),
        ("a_1 = 1\na_2 = 5", "a_1 + a_2 = 6", "a_1 + a_2 = 10"),
    ],
)
def test_a_line_means_what_the_manual_says(lines, right, wrong):
    require_sound(setting_of(VECTORS + lines))
    assert verdicts(VECTORS + lines, f"We have ${right}$.") == ["holds"]
    assert verdicts(VECTORS + lines, f"We have ${wrong}$.") == ["false"]


def test_a_later_line_keeps_the_earlier_note_unless_it_has_one():
    setting = setting_of(
        "n = 3  # rows\np = 2  # columns\nn = 4\np = 5  # genes\nhidden h = 1\nusually s = 2"
    )
    assert {name: entry.note for name, entry in setting.entries.items()} == {"n": "rows", "p": "genes"}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("x", "it needs one of =, :"),
        ("x : gaussian(n)", "after a colon comes one of real, positive"),
        ("x + y = 1", "is not the form of a symbol"),
        ("X^T = 1", "is not the form of a symbol"),
        ("f(t) : real", "only a symbol with no argument can be drawn"),
        ("functions on [0, 2]", "unless they live on [0, 1]"),
        ("x = (n + 1", "cannot be read"),
        ("x =", "cannot be read"),
        ("x = n + q", "I do not know q"),
        ("x = x + 1", "rests on itself"),
        ("x : vector(n/2)", "a fixed whole number"),
        ("x : matrix(100, 100)", "too large to draw"),
        ("x : vector(0)", "a size must be at least 1"),
        ("x : between(1)", "between takes 2 to 4 arguments"),
        ("x : matrix(n)", "matrix takes 2 arguments"),
        ("x : real(n)", "real takes 0 arguments"),
        ("x : orthonormal(2, n)", "more columns than rows"),
        ("x : subset(1)", "at least 2"),
        (r"x \sim N(0)", "a Gaussian law has two parameters"),
        (r"x \sim n", "do not know this law"),
        (r"x \in n", "I cannot draw from this set"),
        (r"x = \log(-n)", "undefined in every instance"),
        ("assume n < 0", "no instance meets it"),
        ("case q > 0", "I do not know q"),
    ],
)
def test_a_bad_line_is_told_its_number_and_one_sentence(line, complaint):
    with pytest.raises(Slip) as raised:
        require_sound(setting_of(f"n = 3\n\n{line}\np = 2"))
    sentence = str(raised.value)
    assert raised.value.line == 3
    assert complaint in sentence
    assert ". " not in sentence
    assert "\n" not in sentence
