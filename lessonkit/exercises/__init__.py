"""The tasks: coding exercises, questions, problems to do by hand, derivations and revision.

Read in this order. Only `views/` shows anything, and the rest needs nothing but numpy.

tasks.py      what a lesson calls: `check`, `predict`, `practise` and the rest
authoring/    what an author writes, and how a task is found by its name
checker.py    from a student's function to a verdict, by way of the next two
judging/      running the function, and deciding whether it is right
diagnosing/   working out why a wrong one is wrong
views/        how each task appears, in a notebook and on the website
"""
