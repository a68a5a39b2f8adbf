"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from functools import partial

import numpy as np

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.exercises.unit_01_wavelets import attempts, inputs
from course_lib import wavelets
from course_lib.penalized import soft_threshold

LIBRARIES = ("course_lib.wavelets", "pywt")
QUARTILE = 0.6744897501960817
STEP_SLIPS = {
    "reversed": "You run the filters backwards, as a plain convolution would. Tap m goes with entry 2k + m.",
    "starts at 0": "You place the taps of λ from index 0. The first of them has index 2 − L.",
    "sign": "The details have the opposite sign, as in PyWavelets. For Haar, our λ is negative, then positive.",
    "no wrap": "You drop the terms that fall off the ends. The signal is periodic: take indices modulo its length.",
}

EXERCISES = [
    Formula(
        "jump_response",
        "What a jump looks like",
        points=2,
        cases=at_random(u=(-2.0, 2.0), s=(0.5, 3.0), c=(0.5, 0.95)),
        hints=(
            "Substitute $v = (t - u)/s$. What becomes of $dt$, and of the lower limit $t = 0$?",
            "Differentiate $v\\,e^{-v^2/2}$: you will recognise the result.",
        ),
    ),
    Formula(
        "odd_wavelet",
        "Another wavelet",
        points=2,
        returns=("c", "C_psi"),
        rtol=1e-3,
        hints=(
            "$\\int t^2 e^{-t^2}dt$ is the variance of a Gaussian, up to its normalising constant.",
            "$\\psi$ is $-c$ times the derivative of $e^{-t^2/2}$, and a derivative multiplies the Fourier "
            "transform by $i\\xi$. The integral for $C_\\psi$ runs over $w > 0$ only.",
        ),
    ),
    Formula(
        "atom_shape",
        "Where is the atom?",
        cases=inputs.atoms,
        returns=("left", "right", "height"),
        hints=(
            "$\\phi_{jk}(t)$ can be non-zero only when the argument of $\\phi$ lies in $[0, A]$.",
            "Solve $0 \\le 2^{-j}t - k \\le A$ for $t$. The height changes only through the factor in front.",
        ),
    ),
    Function(
        "haar_projection",
        "Project on Haar's spaces",
        cases=inputs.signals_and_scales,
        reference=wavelets.haar_projection,
        banned=LIBRARIES,
        hints=(
            "On one block, $\\langle f, \\phi_{jk}\\rangle\\phi_{jk}$ is a constant. Which one? Mind the two "
            "factors $2^{-j/2}$.",
            "`f.reshape(-1, 2**j)` puts each block in a row, and `np.repeat` stretches a vector back.",
        ),
        mistakes=(
            Mistake(
                "You return one value for each block. The projection is a signal as long as `f`.",
                lambda f, j: f.reshape(-1, 2**j).mean(axis=1),
            ),
            Mistake(
                "You repeat the coefficient of each block. It still has to multiply the height of its atom.",
                lambda f, j: wavelets.haar_projection(f, j) * 2 ** (j / 2),
            ),
            Mistake(
                "You keep the first value of each block. The nearest constant takes all of them into account.",
                lambda f, j: np.repeat(f[:: 2**j], 2**j),
            ),
            Mistake(
                "The means are right, but you repeat the whole list. Each mean must fill its own block.",
                lambda f, j: np.tile(f.reshape(-1, 2**j).mean(axis=1), 2**j),
            ),
            Mistake(
                "You cut the signal into 2^j blocks. Here 2^j is the length of a block: large j is coarse.",
                lambda f, j: np.repeat(f.reshape(2**j, -1).mean(axis=1), len(f) // 2**j),
            ),
        ),
    ),
    Formula(
        "ramp_error",
        "How fast do steps close in?",
        cases=lambda rng: [{"j": -int(j)} for j in rng.permutation(6)],
        hints=(
            "On each step the error is a straight line through zero at the step's middle. Integrate its square.",
            "With steps of width $d$, that integral is $\\int_{-d/2}^{d/2} v^2\\,dv$. How many steps are there?",
        ),
    ),
    Function(
        "shannon_projection",
        "Project on Shannon's spaces",
        points=2,
        cases=inputs.signals_and_scales,
        reference=wavelets.shannon_projection,
        banned=LIBRARIES,
        hints=(
            "By Plancherel's identity, the nearest function of $V_j$ keeps $\\hat f$ unchanged inside the band.",
            "Entry $m$ of `np.fft.rfft(f)` has frequency $2\\pi m/n$. Set to zero those with $m > n/2^{j+1}$, "
            "and go back with `np.fft.irfft`.",
        ),
        mistakes=(
            Mistake(
                "You drop the frequency on the very edge of the band. The statement keeps it.",
                lambda f, j: attempts.keep_frequencies(f, -(edge := len(f) / 2 ** (j + 1) - 0.01), edge),
            ),
            Mistake(
                "Your band is twice too wide. Entry m has frequency 2πm/n, and the band ends at π/2^j.",
                lambda f, j: attempts.keep_frequencies(f, -len(f) / 2**j, len(f) / 2**j),
            ),
            Mistake(
                "Your frequencies lack the factor 2π: `np.fft.fftfreq` gives m/n, in cycles per sample.",
                lambda f, j: attempts.keep_frequencies(f, -(edge := np.pi * len(f) / 2**j), edge),
            ),
            Mistake(
                "You drop the negative frequencies. A real wave needs both ξ and −ξ.",
                lambda f, j: attempts.keep_frequencies(f, 0 if j else -len(f), len(f) / 2 ** (j + 1)),
            ),
        ),
    ),
    Formula(
        "tent_energy",
        "The tent fails the test",
        points=2,
        cases=at_random(w=(-3.0, 3.0)),
        rtol=1e-4,
        hints=(
            "Do not sum the series. The proof shows that the inner products of the shifts are its Fourier "
            "coefficients.",
            "Only three of those are non-zero. Compute $\\int\\phi(t)^2dt$ and $\\int_0^1 (1 - t)\\,t\\,dt$.",
        ),
    ),
    Choice("broken_ladders", "Find the broken rung", points=2, labels="abcde", several=True),
    Formula(
        "shannon_filter",
        "Shannon's filter",
        points=2,
        cases=lambda rng: [{"k": int(k)} for k in rng.permutation([-5, -3, -2, -1, 1, 2, 3, 4, 7])],
        hints=(
            "You could use Plancherel's identity. But there is a shortcut: what is $\\phi$ at the integers?",
            "Write the two-scale equation at an integer $t$. Only one term of the sum is left.",
        ),
    ),
    Function(
        "is_mirror_filter",
        "Test a filter",
        points=2,
        cases=inputs.filter_candidates,
        reference=lambda h: wavelets.filter_defect(h) < 1e-8,
        banned=LIBRARIES,
        hints=(
            "One way is to evaluate $m_0$ on a fine grid of $[0, \\pi]$, and on that grid shifted by $\\pi$.",
            "Another is to expand $|m_0(w)|^2 + |m_0(w + \\pi)|^2$. Odd powers of $e^{iw}$ cancel, and what is "
            "left is a condition on $\\sum_k h_k h_{k+2m}$ for each $m$.",
        ),
        mistakes=(
            Mistake("You do not test that m₀(0) is 1.", attempts.has_mirror_symmetry),
            Mistake(
                "You accept m₀(0) = −1. Test the value, not its modulus.",
                lambda h: wavelets.filter_defect(h * np.sign(h.sum())) < 1e-8,
            ),
            Mistake(
                "The right sum and unit norm are not enough. The identity must hold at every w.",
                lambda h: bool(np.allclose([h.sum(), h @ h], [np.sqrt(2), 1])),
            ),
            Mistake(
                "You test the shift by 2 only. The filter must be orthogonal to all its even shifts.",
                lambda h: bool(np.allclose([h.sum(), h @ h, h[2:] @ h[:-2]], [np.sqrt(2), 1, 0])),
            ),
        ),
    ),
    Construct(
        "impostor",
        "A longer impostor",
        points=2,
        parts={"h": "6"},
        verify=attempts.is_impostor,
        hints=(
            "Start from a scaling function that you know to be bad, and find its two-scale equation.",
            "A box of width $d$, stretched by 2, is two boxes of width $d$ side by side. Which $d$ gives six taps?",
        ),
        near_misses=(
            np.array([1, 0, 0, 1, 0, 0]) / np.sqrt(2),
            [1, 0, 0, 0, 0, 1],
            np.ones(6) * np.sqrt(2) / 6,
            inputs.mirror_filter(np.random.default_rng(0), 6),
        ),
    ),
    Function(
        "wavelet_taps",
        "From the father to the mother",
        cases=inputs.plain_taps,
        reference=lambda h: wavelets.wavelet_filter(h)[1],
        banned=LIBRARIES,
        hints=(
            "$\\lambda_k$ can be non-zero only when $0 \\le 1 - k \\le L - 1$. List these $k$ in increasing order.",
            "The first is $k = 2 - L$, which is even. Which tap of $h$ does it use, and with which sign?",
        ),
        mistakes=(
            Mistake(
                "Every sign is the opposite of ours, as in PyWavelets. The first index, 2 − L, is even.",
                lambda h: -wavelets.wavelet_filter(h)[1],
            ),
            Mistake(
                "The signs alternate, but the taps are not reversed: as k rises, 1 − k falls.",
                lambda h: wavelets.wavelet_filter(h[::-1])[1],
            ),
            Mistake("The taps are reversed, but their signs must also alternate.", lambda h: h[::-1]),
            Mistake(
                "Your taps run from k = 1 downwards. List them by increasing k.",
                lambda h: wavelets.wavelet_filter(h)[1][::-1],
            ),
        ),
    ),
    Function(
        "analysis_step",
        "One step down",
        points=2,
        cases=inputs.fine_coefficients,
        reference=wavelets.analysis_step,
        returns=("coarse", "details"),
        uses=("wavelet_taps",),
        banned=LIBRARIES,
        allowed=(wavelets.wavelet_filter,),
        hints=(
            "Put $m = \\ell - 2k$: the first sum is $\\sum_m h_m\\alpha_{2k+m}$. Loop over the few taps, not over $k$.",
            "With `even = np.arange(0, n, 2)`, tap $m$ multiplies `alpha[(even + m) % n]`. For $\\lambda$, $m$ "
            "starts at $2 - L$.",
        ),
        mistakes=[Mistake(text, partial(attempts.analysis, slip=slip)) for slip, text in STEP_SLIPS.items()],
    ),
    Function(
        "synthesis_step",
        "One step up",
        points=2,
        cases=inputs.coarse_coefficients,
        reference=wavelets.synthesis_step,
        uses=("wavelet_taps", "analysis_step"),
        banned=LIBRARIES,
        allowed=(wavelets.wavelet_filter,),
        hints=(
            "The step down gathered entries with certain weights. The step up scatters them with the same weights.",
            "Start from zeros. For each tap $m$ of $h$, add `h[m] * alpha` at the places `(even + m) % n`. Then do "
            "the same with $\\lambda$ and `beta`.",
        ),
        mistakes=[
            *(Mistake(text, partial(attempts.synthesis, slip=slip)) for slip, text in STEP_SLIPS.items()),
            Mistake(
                "A long filter wraps onto the same entry twice, and `out[index] += values` adds only once at a "
                "repeated index. Add one tap at a time, or use `np.add.at`.",
                attempts.synthesis_without_repeats,
            ),
            Mistake(
                "The details play no part in your result. Add the second sum.",
                lambda alpha, beta, h: wavelets.synthesis_step(alpha, 0 * beta, h),
            ),
        ],
    ),
    Function(
        "wavelet_transform",
        "All the way down",
        cases=inputs.whole_signals,
        reference=wavelets.dwt,
        uses=("wavelet_taps", "analysis_step"),
        banned=LIBRARIES,
        allowed=(wavelets.wavelet_filter, wavelets.analysis_step),
        hints=(
            "Only the approximation is split again. Details, once computed, are final.",
            "Loop while the approximation has more than one entry, and put each new level in front of the others.",
        ),
        mistakes=(
            Mistake(
                "You stop after one step. Split the approximation again.", partial(wavelets.dwt, depth=1)
            ),
            Mistake(
                "You stop one step early, with two approximation coefficients left.",
                lambda y, h: wavelets.dwt(y, h, len(y).bit_length() - 2),
            ),
            Mistake("Your details run from fine to coarse. The finest come last.", attempts.finest_first),
        ),
    ),
    Function(
        "terms_needed",
        "Compress to a tolerance",
        points=2,
        cases=inputs.error_budgets,
        reference=lambda coefs, tolerance: attempts.fewest_terms(np.sort(coefs**2), tolerance),
        hints=(
            "You need neither the signal nor the wavelet. What does Parseval's identity say that dropping a "
            "coefficient costs?",
            "Sort the squares, and drop from the smallest up while their running total is within the tolerance.",
        ),
        mistakes=(
            Mistake(
                "You keep the first coefficients. You are free to choose which.",
                lambda coefs, tolerance: attempts.fewest_terms(coefs[::-1] ** 2, tolerance),
            ),
            Mistake(
                "You sort by value, so large negative coefficients go first. Sort by size.",
                lambda coefs, tolerance: attempts.fewest_terms(np.sort(coefs) ** 2, tolerance),
            ),
            Mistake(
                "An error exactly equal to the tolerance is allowed.",
                lambda coefs, tolerance: attempts.fewest_terms(np.sort(coefs**2), tolerance, strict=True),
            ),
            Mistake(
                "You compare each square with the tolerance. It is their total that must stay within it.",
                lambda coefs, tolerance: np.count_nonzero(coefs**2 > tolerance),
            ),
            Mistake(
                "This is the number of coefficients dropped. Return the number kept.",
                lambda coefs, tolerance: len(coefs) - attempts.fewest_terms(np.sort(coefs**2), tolerance),
            ),
        ),
    ),
    Formula(
        "best_multiplier",
        "A more flexible oracle",
        points=2,
        cases=at_random(beta=(-3.0, 3.0), tau=(0.3, 2.5)),
        returns=("c", "risk"),
        hints=(
            "The risk of $cX$ is its variance plus its squared bias. Write both in terms of $c$.",
            "This is a parabola in $c$. Find its lowest point, and put that $c$ back into both terms.",
        ),
    ),
    Written("price_of_a_jump", "The price of a jump", points=4),
    Function(
        "hard_threshold",
        "Keep or drop",
        cases=inputs.vectors_to_threshold,
        reference=wavelets.hard_threshold,
        banned=LIBRARIES,
        hints=(
            "A comparison such as `np.abs(x) > 2` gives an array of Booleans.",
            "`np.where(condition, a, b)` takes entries from `a` where the condition holds, and from `b` elsewhere.",
        ),
        mistakes=(
            Mistake(
                "You keep an entry whose size equals the threshold. Ours is a strict inequality.",
                lambda x, eta: x * (np.abs(x) >= eta),
            ),
            Mistake("Large negative entries must survive too: compare |x|.", lambda x, eta: x * (x > eta)),
            Mistake("This is soft thresholding. The hard rule leaves survivors unchanged.", soft_threshold),
            Mistake(
                "You keep the small entries. It is the other way round.", lambda x, eta: x * (abs(x) <= eta)
            ),
            Mistake(
                "You remove the small entries. Set them to zero, so that the others keep their places.",
                lambda x, eta: x[np.abs(x) > eta],
            ),
        ),
    ),
    Formula(
        "false_alarm_cost",
        "What pure noise costs",
        points=2,
        cases=at_random(x=(0.5, 2.5)),
        hints=(
            "With $g$ the Gaussian density, the risk is $2\\int_x^\\infty z \\cdot z\\,g(z)\\,dz$, and $z\\,g(z) = -g'(z)$.",
            "Integrating by parts leaves a boundary term and $\\mathbb P(|Z| > x)$. Bound the second by the lemma.",
        ),
    ),
    Order("four_terms", "Four ways to be wrong", points=2, labels="abcdefg"),
    Choice("theorem_facts", "Read the theorem", points=2, labels="abcde", several=True),
    Function(
        "denoise",
        "The whole estimator",
        points=2,
        cases=inputs.noisy_signals,
        reference=attempts.universal_denoise,
        uses=("hard_threshold", "wavelet_transform", "synthesis_step"),
        banned=(wavelets.denoise, wavelets.universal_threshold),
        allowed=(wavelets.dwt, wavelets.idwt),
        hints=(
            "Three steps: transform, threshold every entry but the first, transform back.",
            "The $X_{jk}$ are the entries of `dwt` divided by $\\sqrt n$. Either divide and multiply back, or "
            "rescale the threshold.",
        ),
        mistakes=(
            Mistake(
                "Your threshold is in the units of the X_jk, but you apply it to coefficients √n times larger.",
                lambda y, h, sigma: attempts.universal_denoise(y, h, sigma, len(y) ** -0.5),
            ),
            Mistake(
                "You threshold the scaling coefficient too. Leave entry 0 alone.",
                partial(attempts.universal_denoise, coarse_too=True),
            ),
            Mistake("Your threshold ignores σ.", lambda y, h, sigma: attempts.universal_denoise(y, h, 1.0)),
            Mistake(
                "Your threshold lacks the 2 under the root.",
                partial(attempts.universal_denoise, factor=2**-0.5),
            ),
            Mistake(
                "The logarithm is the natural one, not that in base 2.",
                partial(attempts.universal_denoise, factor=np.log(2) ** -0.5),
            ),
        ),
    ),
    Function(
        "noise_level",
        "Listen to the noise",
        cases=inputs.finest_details,
        reference=lambda details: np.median(np.abs(details)) / QUARTILE,
        rtol=1e-3,
        banned=LIBRARIES,
        hints=(
            "The median of $|\\sigma Z|$ is $\\sigma q$, where $\\mathbb P(|Z| \\le q) = 1/2$.",
            "Half of the mass lies between $-q$ and $q$. So how much lies below $q$?",
        ),
        mistakes=(
            Mistake(
                "This estimates the median of |σZ|, which is smaller than σ.",
                lambda details: np.median(np.abs(details)),
            ),
            Mistake(
                "You multiply by the median of |Z|. Divide by it.",
                lambda details: np.median(np.abs(details)) * QUARTILE,
            ),
            Mistake("The standard deviation is ruined by a single large detail. Use the median.", np.std),
            Mistake(
                "You first subtract the median. The noise is known to be centred, so leave that out.",
                lambda details: np.median(np.abs(details - np.median(details))) / QUARTILE,
            ),
        ),
    ),
    Function(
        "sure_threshold",
        "Let the data choose",
        points=2,
        cases=inputs.levels_to_tune,
        reference=wavelets.sure_threshold,
        verify=attempts.minimises_sure,
        banned=LIBRARIES,
        hints=(
            "As $\\eta$ rises between two consecutive values of $|x_i|$, the count is fixed. What does the sum do?",
            "So the minimum is at the left end of one of those intervals. Try each, and remember the first.",
        ),
        mistakes=(
            Mistake(
                "You never try η = 0, which wins when every entry is large.",
                partial(attempts.best_candidate, zero=False),
            ),
            Mistake(
                "An entry whose size equals η is set to zero, so it belongs in the count.",
                partial(attempts.best_candidate, strict=True),
            ),
            Mistake("Your criterion takes σ = 1.", lambda x, sigma: wavelets.sure_threshold(x)),
            Mistake(
                "The count is multiplied by the variance, not by σ.",
                lambda x, sigma: wavelets.sure_threshold(x, np.sqrt(sigma)),
            ),
        ),
    ),
]
