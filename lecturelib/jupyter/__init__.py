"""What installing the course adds to Jupyter: a server extension, and the settings beside it."""
