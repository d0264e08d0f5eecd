"""`python -m lecturelib` is the same as the command `lecturelib`."""

from .cli import main

main()
