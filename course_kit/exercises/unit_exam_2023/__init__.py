"""The exercises of the 2023 exam."""
