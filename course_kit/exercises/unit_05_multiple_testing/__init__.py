"""The exercises of the multiple-testing chapter."""
