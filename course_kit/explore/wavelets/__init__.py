"""The explorers and figures of the wavelet chapter."""

from course_kit.explore.wavelets.bases import cascade, gallery, ladder, medley, scalogram
from course_kit.explore.wavelets.denoising import one_coefficient, recording, thresholds
from course_kit.explore.wavelets.sparsity import budget, curves, pyramid

__all__ = [
    "budget",
    "cascade",
    "curves",
    "gallery",
    "ladder",
    "medley",
    "one_coefficient",
    "pyramid",
    "recording",
    "scalogram",
    "thresholds",
]
