"""What each relation of a proof claims, under which hypotheses, and whether it survives."""
