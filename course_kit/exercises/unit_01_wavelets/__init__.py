"""The exercises of the wavelet chapter."""
