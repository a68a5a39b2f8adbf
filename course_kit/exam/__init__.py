"""A unit as an exam: the edition that is sat and graded, and its paper and mark scheme in print."""
