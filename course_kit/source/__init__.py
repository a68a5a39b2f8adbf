"""Read a unit from its one source. This is quick, since a notebook does it at its first check."""
