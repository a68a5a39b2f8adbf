"""The exercises of the 2020 exam."""
