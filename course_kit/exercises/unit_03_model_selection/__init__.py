"""The exercises of the model selection chapter."""
