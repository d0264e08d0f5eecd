"""Running a student's function, and deciding whether it is right. Read in this order:

attempt.py       calling a function on one case, and keeping what happened
compare.py       whether two results are the same
solution.py      the right answers, and whether any answer could match them
trials.py        trying a function on every case, and choosing its clearest failure
helpers.py       which other functions of the notebook a function calls
unattempted.py   whether the student has had a go yet
example.py       a failing case, laid out as text
"""
