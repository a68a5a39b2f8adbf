"""Keys that were derived apart from the official answers."""

from course_lib import wavelets

KEYS = {
    "is_mirror_filter": lambda h: wavelets.filter_defect(h) < 1e-8,
    "wavelet_taps": lambda h: wavelets.wavelet_filter(h)[1],
    "denoise": lambda y, h, sigma: wavelets.denoise(y, h, wavelets.universal_threshold(len(y), sigma)),
}
