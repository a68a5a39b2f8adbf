"""What to run of a notebook, and the outcome of each exercise."""
