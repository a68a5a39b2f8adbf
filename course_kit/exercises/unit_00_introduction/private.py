"""Keys and rubrics. Worked solutions are in private.md."""

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric

KEYS = {
    "noise_errors": FormulaKey(
        lambda n, r, sigma: ((n - r) * sigma**2, (n + r) * sigma**2),
        (
            Mistake(
                "`old` is right. Your `new` is the error of predicting 0. But Py is noise too, and adds its own.",
                lambda n, r, sigma: ((n - r) * sigma**2, n * sigma**2),
            ),
            Mistake(
                "`old` is right. But P was applied to y, not to y′: none of the new noise is cancelled.",
                lambda n, r, sigma: ((n - r) * sigma**2, (n - r) * sigma**2),
            ),
            Mistake(
                "`new` is right. Your `old` is the squared length of the fit Py. The error is what P leaves out.",
                lambda n, r, sigma: (r * sigma**2, (n + r) * sigma**2),
            ),
            Mistake(
                "A squared error scales with the variance, and `sigma` is the standard deviation.",
                lambda n, r, sigma: ((n - r) * sigma, (n + r) * sigma),
            ),
            Mistake(
                "These are errors per observation, as in the picture. Return the totals.",
                lambda n, r, sigma: ((1 - r / n) * sigma**2, (1 + r / n) * sigma**2),
            ),
        ),
    ),
    "blind_directions": FormulaKey(
        lambda: 4088 - 70,
        (
            Mistake("This would be right before centring. Centring lowers the rank.", lambda: 4088 - 71),
            Mistake("This is the rank. The question is about the kernel.", lambda: 70),
            Mistake("This is the number of rows. The kernel is a subspace of the coefficients.", lambda: 71),
        ),
    ),
    "regime": ChoiceKey(
        "cd",
        {
            "a": "The ratio to n stays at 1000. It is large, but it does not grow.",
            "b": "Among q genes there are q(q − 1)/2 pairs, so the ratio to n tends to ½.",
            "c": "The ratio to n is log n, which tends to infinity, however slowly.",
            "d": "There are about $n^{3/2}/6$ sets of three: few genes can make many parameters.",
            "e": "This is far above n at first, but in the end n overtakes every power of log n.",
            "f": "There are at most $2^{\\log n} = n^{\\log 2}$ subsets, and log 2 is less than 1.",
        },
    ),
    "comparisons": ChoiceKey(
        "bce",
        {
            "a": "The ratio tends to 3. The two have the same order, but equivalence needs the limit 1.",
            "b": "The ratio is 5, whatever n is.",
            "c": "Here $\\log p_n = \\sqrt n$, although $p_n$ outgrows every power of n.",
            "d": "Try $a_n = n + 1$ and $b_n = n$: the ratio of the exponentials stays at e.",
            "e": "A sequence that tends to 0 is bounded.",
        },
    ),
    "one_sparse_story": OrderKey(
        steps={"b": "", "h": "b", "e": "", "a": "e", "d": "ah", "g": "de"},
        false={
            "c": "When $p > n$ the kernel of $X$ is never $\\{0\\}$: that was the whole trouble.",
            "f": "It takes $n$ columns to span $\\mathbb R^n$, and $T$ may hold far fewer.",
        },
    ),
    "too_few_rows": Rubric(
        (
            (
                1,
                "Finds $h \\ne 0$ with $Xh = 0$ and at most $2s$ non-zero entries, since $2s > n$ columns are dependent.",
            ),
            (1, "Splits it as $h = b - b'$, with at most $s$ non-zero entries in each, and concludes."),
        )
    ),
}
