"""Read a student's own table."""
