"""Keys that were derived apart from the official answers."""

import numpy as np


def positions(mask):
    return set(np.flatnonzero(mask).tolist())


def keep_at(z, kept):
    return np.where(np.isin(np.arange(len(z)), kept), z, 0)


def largest_terms(z, m):
    return keep_at(z, np.argsort(-np.abs(z))[:m])


KEYS = {
    "support": positions,
    "nearest_sparse": largest_terms,
}
