"""What a course folder keeps: hand-ins, settings, marks, and their backups."""
