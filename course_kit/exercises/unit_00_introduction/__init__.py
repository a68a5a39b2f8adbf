"""The exercises of the introduction."""
