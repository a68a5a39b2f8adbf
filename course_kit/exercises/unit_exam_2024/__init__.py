"""The exercises of the 2024 exam."""
