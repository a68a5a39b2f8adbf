"""Wavelets, from the continuous transform to estimation by thresholding.

`continuous` has the redundant transform. `filters` and `cascade` build an orthonormal basis, `transform`
computes in it, and `approximation`, `thresholding` and `risk` put it to work on the `signals`.
"""

# ruff: noqa: F401
from .approximation import (
    approximation_errors,
    haar_projection,
    linear_approximation,
    nonlinear_approximation,
    shannon_projection,
)
from .cascade import StepFunction, atom, mother_wavelet, scaling_function
from .continuous import admissibility_constant, cwt, inverse_cwt, mexican_hat, mexican_hat_fourier
from .filters import (
    filter_defect,
    scaling_filter,
    scaling_fourier,
    transfer_function,
    wavelet_filter,
    wavelet_fourier,
    wavelet_transfer_function,
)
from .risk import (
    gaussian_tail_bound,
    hard_threshold_bound,
    hard_threshold_risk,
    oracle_risk,
    soft_threshold_risk,
)
from .signals import SIGNALS, donoho_johnstone
from .thresholding import (
    denoise,
    estimate_noise,
    hard_threshold,
    sure,
    sure_denoise,
    sure_threshold,
    universal_threshold,
)
from .transform import analysis_step, dwt, idwt, split_levels, synthesis_step

__all__ = [name for name, value in globals().items() if callable(value) or name.isupper()]
