"""The public routines of `course_lib` that no benchmark races: closed formulas, applied number by number."""

FORMULAS = {
    "curves": {"grid"},
    "datasets": {"names"},  # Not a formula, but only the listing of one folder.
    "density": {"hoeffding_level"},
    "model_selection": {
        "estimated_risk",
        "log_binomial",
        "nested_weights",
        "noise_selections",
        "penalty",
        "subset_weights",
    },
    "penalized": {"convert_lambda", "quadratic_lambda_max"},
    "selection": {"adjusted_r_squared", "aic", "mallows_cp", "r_squared", "threshold_q"},
    "wavelets": {
        "atom",
        "gaussian_tail_bound",
        "hard_threshold_bound",
        "mexican_hat",
        "mexican_hat_fourier",
        "oracle_risk",
        "universal_threshold",
    },
}
