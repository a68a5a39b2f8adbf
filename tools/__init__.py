"""Aids for authors and tests. Run one with `python -m tools.<name>` from the project's root."""
