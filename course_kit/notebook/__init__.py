"""Reading a saved notebook, and rebuilding it on a fresh copy of its unit. `update` and grading share this."""
