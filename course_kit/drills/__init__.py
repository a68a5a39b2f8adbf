"""Drills: short problems to do by hand, on freshly drawn numbers."""
