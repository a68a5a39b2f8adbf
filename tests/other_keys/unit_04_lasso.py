"""Keys that were derived apart from the official answers."""

from course_lib import penalized

KEYS = {
    "standardize_columns": lambda X: penalized.standardize(X, X[:, 0]).X,
    "ridge": lambda X, y, lam: penalized.ridge(X, y, lam).coef,
}
