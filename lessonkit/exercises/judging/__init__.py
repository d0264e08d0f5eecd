"""Running a student's function, and deciding whether it is right."""
