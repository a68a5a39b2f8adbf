"""The exercises of the 2018 exam."""
