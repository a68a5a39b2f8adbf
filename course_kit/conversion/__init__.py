"""Convert a unit from format 1, a source with a bank of files beside it, into one source."""
