"""One module for each lesson, with its EXERCISES and QUESTIONS. A new module is found by itself."""
