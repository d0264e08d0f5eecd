from lessonkit.cli.main import main

from .course import COURSE

main(COURSE)
