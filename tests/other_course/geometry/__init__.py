"""A tiny course on another subject, made with `lessonkit` alone."""
