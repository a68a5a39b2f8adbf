"""The checker: it asks an answer for its results, judges them, and shows the verdict."""
