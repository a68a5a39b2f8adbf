"""The exercises of the 2021 exam."""
