"""How each kind of task appears. Read in this order:

feedback.py     an exercise's verdict in a notebook
working.py      the table of a wrong answer's working, in a notebook
answers.py      a notebook's answers to exercises, which its verdicts and demos follow
guards.py       wrappers that make a student's function safe for a demo to call
hints.py        hints and solutions
markup.py       the HTML of a prediction and of a problem, for a notebook and the website alike
scripts/        what those two do in the browser, again for both, including the marking
widgets.py      a prediction or a problem as a widget, with the still that holds its record
"""
