"""The exercises of the 2016 exam."""
