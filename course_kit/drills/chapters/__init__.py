"""The drills of each chapter. An exam hand-out leaves them out."""
