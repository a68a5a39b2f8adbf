"""The cards that a student sees."""
