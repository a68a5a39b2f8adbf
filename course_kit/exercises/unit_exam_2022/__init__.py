"""The exercises of the 2022 exam."""
