"""The widget in which a student uploads a file, and chooses its target and features."""
