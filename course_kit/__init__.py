"""What notebooks and instructors use: the checker, the explorers, building and grading."""
