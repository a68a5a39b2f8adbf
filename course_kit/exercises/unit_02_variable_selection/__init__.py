"""The exercises of the chapter on variable selection."""
