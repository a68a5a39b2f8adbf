"""A hand-out: a small installable copy of the project for students, which holds results and no keys."""
