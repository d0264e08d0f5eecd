"""What the author of a lesson writes in `checks/`. Read in this order:

exercise.py    `Exercise` and `Mistake`: a function for the student to write
question.py    `Question`: a prediction to commit to, or a question on an idea
problem.py     `Problem` and `Worked`: a calculation to do by hand, with fresh numbers each time
formula.py     the points at which a typed formula is compared with the right one
derivation.py  `Derivation`: a list of steps, some of which are a `Worked` or a `Question`
revision.py    what mixed practice and a mock exam may draw on
scheme.py      the rules for marking a problem, as plain data
catalogue.py   finding any of these by its name
"""
