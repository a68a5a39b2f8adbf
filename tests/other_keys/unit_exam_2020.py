"""Keys that were derived apart from the official answers."""

import numpy as np


def lasso_criterion(x, beta, lam):
    return float(np.sum((x - beta) ** 2) + 2 * lam * np.abs(beta).sum())


def two_prices(x, up, down):
    return x - np.clip(x, -down, up)


def bell(x, sigma):
    return np.exp(-((x / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def weights(x, sigma, a):
    return np.array([sigma**2 * bell(x, sigma), (a**2 - x**2) / (4 * a)])


def slopes(beta, sigma, z):
    x = beta + sigma * z
    return sigma * (x @ x - 2 * x**2) / (x @ x) ** 2


def frozen(x2, beta1, sigma):
    return sigma * x2 * np.cos(beta1 * x2) * np.exp(-((sigma * x2) ** 2) / 2)


def followed(beta, sigma):
    return sigma**2 * (beta @ beta + 2 * beta**2 + (len(beta) + 2) * sigma**2)


def risk_estimate(x, fit, slopes, sigma):
    return float(np.sum((x - fit) ** 2) + sigma**2 * (2 * np.sum(slopes) - len(x)))


def pull(n, sigma):
    return (n - 2) * sigma**2, (n - 2) ** 2 * sigma**4


def factor(x, sigma):
    return max(1 - sigma**2 / np.mean(x**2), 0.0)


def two_price_sure(x, up, down, sigma):
    fit = two_prices(x, up, down)
    return risk_estimate(x, fit, (fit != 0) * 1.0, sigma)


def jumps(beta, lam):
    return 2 * lam * (bell(lam - beta, 1) + bell(lam + beta, 1))


def band(t, low, high):
    return (high * np.sinc(high * t / np.pi) - low * np.sinc(low * t / np.pi)) / np.pi


def coefficient(k):
    return (-1.0) ** k / k if k else 0.0


def rebuild(samples, j, t):
    return np.sinc(t[:, None] / 2.0**j - np.arange(len(samples))) @ samples


def nearest(j, t):
    rate = 1 - 1j * t
    return ((1 - np.exp(-rate * np.pi / 2.0**j)) / rate).real / np.pi


def missed(j, s):
    return np.exp(-2 * np.pi * s / 2.0**j) / (2 * np.pi * s)


def atom(xi, j, k):
    return 2 ** (j / 2) * np.exp(-1j * 2.0**j * k * xi) * (abs(2.0**j * xi) < np.pi)


KEYS = {
    "lasso_criterion": lasso_criterion,
    "two_prices": two_prices,
    "relative_slope": lambda x, mean, sigma: (mean - x) / sigma**2,
    "tail_weights": lambda *case: tuple(weights(*case)),
    "noise_slopes": slopes,
    "others_frozen": frozen,
    "noise_followed": followed,
    "risk_estimate": risk_estimate,
    "best_pull": pull,
    "tuned_factor": factor,
    "garrote_slope": lambda x, lam: 1 + (lam / x) ** 2 if abs(x) > lam else 0.0,
    "two_price_sure": two_price_sure,
    "jump_bias": jumps,
    "from_band": band,
    "series_coefficient": coefficient,
    "rebuild": rebuild,
    "nearest_value": nearest,
    "fine_error": missed,
    "coarse_decay": lambda mass: (abs(mass), 2**-0.5),
    "atom_transform": atom,
}
