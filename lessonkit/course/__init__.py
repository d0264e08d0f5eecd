"""What a course and a lesson are, and what is stored of a student's work. Read in this order:

definition.py      `Course`: all that a course tells the kit about itself
diagnoses.py       the part of that which helps to explain a wrong answer
module_file.py     `course.toml`, by which a lecturer chooses the lessons
given.py           the note of what else such a module has given a student
notebook_file.py   the one reader of notebook files
lesson.py          what a lesson contains: its title, exercises, demos and imports
names.py           which names a piece of Python defines and needs
record.py          the record of a student's answer; record.js makes the same in a browser
hand_in.py         gathering the records from a saved notebook
stamps.py          how a notebook says which version of a lesson it began as
safe_files.py      writing a file so that nothing can be lost
running.py         running a notebook in a new kernel
refresh.py         storing a lesson's outputs
updating/          bringing a student's copy up to date
"""
