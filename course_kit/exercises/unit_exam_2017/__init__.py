"""The exercises of the 2017 exam."""
