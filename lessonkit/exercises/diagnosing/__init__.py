"""Working out why a wrong answer is wrong. Read in this order:

finding.py        what every step is given, a `WrongAnswer`, and what it returns, a `Finding`
diagnose.py       the steps, in the order in which they are tried
symptoms.py       faults that need no search: no `return`, a wrong shape, a blank helper
listed.py         the mistakes that the exercise's author has listed
patterns.py       answers that are always out by a sign, a factor or a constant
broadcasting.py   a column that has been combined with a flat array
errors.py         exceptions, in words that a beginner can act on
mending/          the search for a small edit that puts the student's code right
working.py        the values of the student's lines, beside the steps of the formula

Nothing here knows the course's subject. That comes from its `course.diagnoses.Diagnoses`.
"""
