"""Wavelets, from the continuous transform to estimation by thresholding.

`continuous` has the redundant transform. `filters` and `cascade` build an orthonormal basis, `transform`
computes in it, and `approximation`, `thresholding` and `risk` put it to work on the `signals`.
"""

from course_lib.wavelets.approximation import (
    approximation_errors,
    haar_projection,
    linear_approximation,
    nonlinear_approximation,
    shannon_projection,
)
from course_lib.wavelets.cascade import StepFunction, atom, mother_wavelet, scaling_function
from course_lib.wavelets.continuous import (
    admissibility_constant,
    cwt,
    inverse_cwt,
    mexican_hat,
    mexican_hat_fourier,
)
from course_lib.wavelets.filters import (
    filter_defect,
    scaling_filter,
    scaling_fourier,
    transfer_function,
    wavelet_filter,
    wavelet_fourier,
    wavelet_transfer_function,
)
from course_lib.wavelets.risk import (
    gaussian_tail_bound,
    hard_threshold_bound,
    hard_threshold_risk,
    oracle_risk,
    soft_threshold_risk,
)
from course_lib.wavelets.signals import SIGNALS, donoho_johnstone
from course_lib.wavelets.thresholding import (
    denoise,
    estimate_noise,
    hard_threshold,
    sure,
    sure_denoise,
    sure_threshold,
    universal_threshold,
)
from course_lib.wavelets.transform import analysis_step, dwt, idwt, split_levels, synthesis_step

__all__ = [
    "SIGNALS",
    "StepFunction",
    "admissibility_constant",
    "analysis_step",
    "approximation_errors",
    "atom",
    "cwt",
    "denoise",
    "donoho_johnstone",
    "dwt",
    "estimate_noise",
    "filter_defect",
    "gaussian_tail_bound",
    "haar_projection",
    "hard_threshold",
    "hard_threshold_bound",
    "hard_threshold_risk",
    "idwt",
    "inverse_cwt",
    "linear_approximation",
    "mexican_hat",
    "mexican_hat_fourier",
    "mother_wavelet",
    "nonlinear_approximation",
    "oracle_risk",
    "scaling_filter",
    "scaling_fourier",
    "scaling_function",
    "shannon_projection",
    "soft_threshold_risk",
    "split_levels",
    "sure",
    "sure_denoise",
    "sure_threshold",
    "synthesis_step",
    "transfer_function",
    "universal_threshold",
    "wavelet_filter",
    "wavelet_fourier",
    "wavelet_transfer_function",
]
