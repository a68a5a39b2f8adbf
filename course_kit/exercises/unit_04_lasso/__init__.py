"""The exercises of the Lasso chapter."""
