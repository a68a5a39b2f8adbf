"""Go through a proof in order, and tell its claims from its definitions and hypotheses."""
