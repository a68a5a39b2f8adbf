"""The exercises of the 2019 exam."""
