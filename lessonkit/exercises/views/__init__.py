"""How each kind of task appears. Read in this order:

feedback.py     an exercise's verdict in a notebook
working.py      the table of a wrong answer's working, in a notebook
answers.py      a notebook's answers to exercises, which its verdicts and demos follow
guards.py       wrappers that make a student's function safe for a demo to call
hints.py        hints and solutions
markup.py       the HTML of every other task, for a notebook and the website alike
pictures.py     the picture that goes with a question
scripts/        what those tasks do in the browser, again for both, including the marking
widgets.py      such a task as a widget
stills.py       the words that stand for it in a saved notebook, and hold its record
"""
