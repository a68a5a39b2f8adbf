"""Drills for chapter 4. The criterion has no ½ and no 1/n."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from course_kit.drills.drawing import one_of, signed, where
from course_kit.drills.problem import Drill, Problem, is_clean
from course_kit.drills.writing import factor, label_set, matrix, num, table, vector

_CRITERION = r"$\|y - Xb\|^2 + \lambda\|b\|_1$"
_THRESHOLD = r"This thresholds at $\lambda$. With no ½ in the criterion, the threshold is $\lambda/2$."
_NO_TWO = r"This is what you get without the factor 2 in $c_j = 2X_j^\top(y - Xb)$."
_HADAMARD = np.array([[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]])


def _shrunk(values: ArrayLike, by: float) -> NDArray[np.float64]:
    return np.subtract(values, np.clip(values, -by, by))


def _two_columns(rho: float, z: NDArray[np.int64]) -> str:
    return rf"Two columns of length 1 have $X_1^\top X_2 = {rho}$, and $X^\top y = {vector(z)}$."


def ridge_by_hand(rng: Generator) -> Problem | None:
    X, y, lam = rng.integers(-1, 3, (3, 2)), rng.integers(-4, 7, 3), int(rng.integers(1, 5))
    gram, z = X.T @ X, X.T @ y
    system = gram + lam * np.eye(2)
    coef, determinant = np.linalg.solve(system, z), np.linalg.det(system)
    if np.linalg.det(gram) < 0.5 or not is_clean(2 * coef, decimals=0).all():
        return None
    return Problem(
        numbers={"X": X, "y": y, "lam": lam},
        statement=rf"Let $X = {matrix(X)}$, $y = {vector(y)}$ and $\lambda = {lam}$. Give the vector that minimises "
        r"$\|y - Xb\|^2 + \lambda\|b\|^2$.",
        answer=coef,
        steps=[
            r"The gradient is $-2X^\top(y - Xb) + 2\lambda b$. It vanishes when $(X^\top X + \lambda I)\,b = X^\top y$.",
            rf"Here $X^\top X + \lambda I = {matrix(system)}$, and $X^\top y = {vector(z)}$.",
            rf"The determinant is {num(determinant)}, and Cramer's rule gives $b = {vector(coef * determinant)}/"
            f"{num(determinant)} = {vector(coef)}$.",
        ],
        slips={
            r"This is least squares. The penalty adds $\lambda$ to the diagonal.": np.linalg.solve(gram, z),
            r"This is what $\lambda/2$ gives. Both terms are squares, so the 2 cancels.": (
                np.linalg.solve(gram + lam / 2 * np.eye(2), z)
            ),
            r"This adds $\lambda$ to every entry of $X^\top X$. It goes on the diagonal only.": (
                np.linalg.solve(gram + lam, z)
            ),
            "This treats each column alone. They are not orthogonal: solve the system.": z / np.diag(system),
        },
    )


def is_it_a_solution(rng: Generator) -> Problem | None:
    X, residual = rng.integers(-1, 3, (3, 4)), rng.integers(-2, 3, 3)
    c = 2 * X.T @ residual
    lam = int(abs(rng.choice(c)))
    if not lam or not X.any(axis=0).all():
        return None
    # Start from a vector that meets every equality, and sometimes spoil one entry.
    b = np.sign(c) * (abs(c) == lam) * rng.integers(1, 3, 4)
    if rng.random() < 0.5:
        b[rng.integers(4)] = one_of(rng, -1, 1)
    y, idle = X @ b + residual, b == 0

    def failing(correlations: NDArray[np.number]) -> frozenset[int]:
        return where(np.where(idle, np.abs(correlations) > lam, correlations != lam * np.sign(b)))

    broken = failing(c)
    slips = {
        _NO_TWO: failing(c / 2),
        r"This asks for $|c_j| = \lambda$ where $b_j = 0$. There, an inequality is enough.": (
            broken | where(idle & (abs(c) < lam))
        ),
    }
    if wrong_sign := where(~idle & (c == -lam * np.sign(b))):
        slips[r"Where $b_j \ne 0$, it is not enough that $|c_j| = \lambda$. The signs must agree."] = (
            broken - wrong_sign
        )
    if left_out := where(idle & (abs(c) > lam)):
        slips[r"The zeros have a condition too, $|c_j| \le \lambda$."] = broken - left_out
    needs = [f"$c_j = {lam * np.sign(entry)}$" if entry else rf"$\lvert c_j\rvert \le {lam}$" for entry in b]
    return Problem(
        numbers={"X": X, "y": y, "b": b, "lam": lam},
        statement=rf"Let $X = {matrix(X)}$, $y = {vector(y)}$ and $\lambda = {lam}$. Does $b = {vector(b)}$ minimise "
        f"{_CRITERION}? Give the coordinates whose KKT condition fails: none, if it does.",
        answer=broken,
        labels=4,
        steps=[
            f"The fit is $Xb = {vector(X @ b)}$, so the residual is ${vector(residual)}$.",
            rf"The correlations $c_j = 2X_j^\top(y - Xb)$ are ${vector(c)}$.",
            "Compare them with Theorem 4."
            + table({"$j$": range(1, 5), "$b_j$": b, "Needs": needs, "$c_j$": c})
            + (
                f"It fails on ${label_set(broken)}$, so $b$ is not a solution."
                if broken
                else "Every condition holds, so $b$ is a solution."
            ),
        ],
        slips=slips,
    )


def orthonormal_lasso(rng: Generator) -> Problem | None:
    z, lam = signed(rng, 5, 9), int(rng.integers(3, 11))
    coef = _shrunk(z, lam / 2)
    if coef.all():
        return None
    return Problem(
        numbers={"z": z, "lam": lam},
        statement=rf"The columns of $X$ are orthonormal, and $X^\top y = {vector(z)}$. Give the vector that minimises "
        rf"{_CRITERION}, for $\lambda = {lam}$.",
        answer=coef,
        steps=[
            r"With $z = X^\top y$, the correlations are $c_j = 2(z_j - b_j)$. Theorem 4 then gives "
            r"$\hat\beta_j = S_{\lambda/2}(z_j)$.",
            f"The threshold is {num(lam / 2)}. The coordinates ${label_set(where(coef == 0))}$ do not exceed it in "
            "size, and become zero.",
            rf"The others move towards zero by {num(lam / 2)}, so $\hat\beta = {vector(coef)}$.",
        ],
        slips={
            _THRESHOLD: _shrunk(z, lam),
            "This is hard thresholding. The Lasso also shrinks the entries that it keeps.": np.where(
                coef, z, 0
            ),
            "Your negative entries move away from zero. The penalty pulls them towards it.": (
                np.where(coef, z - lam / 2, 0)
            ),
            "Your small entries cross zero. They must stop there.": z - np.sign(z) * lam / 2,
        },
    )


def knots(rng: Generator) -> Problem | None:
    signs, y = _HADAMARD[:, rng.permutation(4)[:3]], rng.integers(-5, 8, 4)
    z = signs.T @ y / 2
    order = np.argsort(-abs(z))
    if len({0, *abs(z)}) < 4:
        return None
    lams = 2 * abs(z[order])
    return Problem(
        numbers={"signs": signs, "y": y},
        statement=rf"The columns of $X = \frac12{matrix(signs)}$ are orthonormal, and $y = {vector(y)}$. Follow the "
        rf"minimiser of {_CRITERION} as $\lambda$ falls. Give the three values of $\lambda$ at which a variable "
        "enters, from the largest down.",
        answer=lams,
        steps=[
            rf"Least squares is $z = X^\top y = {vector(z)}$.",
            r"The Lasso is $S_{\lambda/2}(z_j)$, which is non-zero exactly when $\lambda < 2|z_j|$.",
            f"So the variables enter in the order ${vector(order + 1)}$, at the knots ${vector(lams)}$.",
        ],
        slips={
            r"These are the $|z_j|$. It is $\lambda/2$ that meets them, since the criterion has no ½.": lams
            / 2,
            "These are twice too large. Did you keep the factor ½ of $X$?": 2 * lams,
            "A price is never negative. A negative $z_j$ enters according to its size.": np.sort(2 * z)[::-1],
        },
    )


def one_sweep(rng: Generator) -> Problem | None:
    rho, z, lam = one_of(rng, -0.5, -0.2, 0.2, 0.4, 0.5), signed(rng, 2, 9), int(one_of(rng, 2, 4, 6))
    start = signed(rng, 2, 4)

    def sweep(by: float) -> tuple[float, float]:
        first = float(_shrunk(z[0] - rho * start[1], by))
        return first, float(_shrunk(z[1] - rho * first, by))

    first, second = sweep(lam / 2)
    return Problem(
        numbers={"rho": rho, "z": z, "lam": lam, "start": start},
        statement=rf"{_two_columns(rho, z)} Run coordinate descent on {_CRITERION}, with $\lambda = {lam}$, from "
        f"$b = {vector(start)}$. Update $b_1$, then $b_2$, and give the new $b$.",
        answer=(first, second),
        steps=[
            r"To update $b_1$, hold $b_2$ still. That leaves a Lasso with one column of length 1, and the response "
            r"$y - X_2b_2$. So $b_1 = S_{\lambda/2}(X_1^\top y - X_1^\top X_2\,b_2)$.",
            rf"Here ${z[0]} - {factor(rho)} \times {factor(start[1])} = {num(z[0] - rho * start[1])}$. Soft "
            f"thresholding at {num(lam / 2)} gives $b_1 = {num(first)}$.",
            rf"Do the same for $b_2$, with the *new* $b_1$: ${z[1]} - {factor(rho)} \times {factor(first)} = "
            f"{num(z[1] - rho * first)}$, which gives $b_2 = {num(second)}$.",
        ],
        slips={
            _THRESHOLD: sweep(lam),
            "This $b_2$ comes from the old $b_1$. Each update uses the latest values.": (
                (first, float(_shrunk(z[1] - rho * start[0], lam / 2)))
            ),
            "This is the solution for orthogonal columns. First remove what the other column explains.": (
                _shrunk(z, lam / 2)
            ),
            "These updates are those of least squares. Each must be soft-thresholded.": sweep(0),
        },
    )


def second_knot(rng: Generator) -> Problem | None:
    rho, z = one_of(rng, -0.6, -0.5, -0.2, 0.2, 0.5, 0.6), signed(rng, 2, 9)
    # While only the first variable is in, c_2 = offset + slope × λ.
    sign = int(np.sign(z[0]))
    offset, slope = 2 * (z[1] - rho * z[0]), rho * sign
    side, first = int(np.sign(offset)), 2 * abs(z[0])
    second = offset / (side - slope)
    if abs(z[0]) < abs(z[1]) or abs(offset) < 0.1 or not is_clean(second, decimals=1):
        return None
    line = rf"{num(offset)} {'+' if slope > 0 else '-'} {abs(slope)}\lambda"
    return Problem(
        numbers={"rho": rho, "z": z},
        statement=rf"{_two_columns(rho, z)} Follow the minimiser of {_CRITERION} as $\lambda$ falls. Give the "
        r"$\lambda$ at which the first variable enters, then that at which the second does.",
        answer=(first, second),
        steps=[
            rf"At $b = 0$ the correlations are ${vector(2 * z)}$. By Theorem 4, zero is the solution until $\lambda$ "
            f"falls to {first}, where variable 1 enters.",
            rf"From there $c_1 = 2({z[0]} - b_1)$ equals $\lambda\,\mathrm{{sign}}(b_1)$, so $b_1 = {z[0]} "
            rf"{'-' if sign > 0 else '+'} \lambda/2$.",
            rf"Meanwhile $c_2 = 2({z[1]} - {factor(rho)}\,b_1) = {line}$.",
            rf"Variable 2 enters when $|c_2|$ reaches $\lambda$. The only positive root is that of ${line} = "
            rf"{'' if side > 0 else '-'}\lambda$, which is $\lambda = {num(second)}$.",
        ],
        slips={
            _NO_TWO: (first / 2, second / 2),
            "This second knot is that of orthogonal columns. As $b_1$ grows, it changes $c_2$.": (
                first,
                2 * abs(z[1]),
            ),
            r"This second knot puts $b_1$ at its least-squares value. It is shrunk by $\lambda/2$.": (
                first,
                abs(offset),
            ),
        },
    )


DRILLS = (
    Drill("Ridge with two columns", ridge_by_hand),
    Drill("Is this vector a solution?", is_it_a_solution),
    Drill("The Lasso with orthonormal columns", orthonormal_lasso),
    Drill("One sweep of coordinate descent", one_sweep),
    Drill("The knots of an orthonormal design", knots),
    Drill("The knots of two correlated columns", second_knot),
)
