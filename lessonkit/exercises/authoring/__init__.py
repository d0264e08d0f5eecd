"""What the author of a lesson writes in `checks/`. Read in this order:

exercise.py    `Exercise` and `Mistake`: a function for the student to write
question.py    `Question`: a prediction to commit to
problem.py     `Problem` and `Worked`: a calculation to do by hand, with fresh numbers each time
scheme.py      the rules for marking a problem, as plain data
catalogue.py   finding any of these by its name
"""
