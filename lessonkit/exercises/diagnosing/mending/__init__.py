"""Finding a slip in a student's own code, by finding a small edit that puts it right.

Each edit undoes one kind of slip. So an edit after which the function passes every case tells us
both where the fault is and what to say of it. Read in this order:

mend.py          from a wrong answer to a message that points at its line
search.py        which edits are tried, in what order, and when one counts as a mend
trying.py        running edits on the cases, within a fixed amount of work
leads.py         which failed edits seem to have mended one slip of two
fairness.py      whether what would be said of an edit is true, and blames no line that is right
formula.py       the values that the solution passes through
recording.py     the values that any function passes through
source.py        a function's source, tidied for editing
sandbox.py       running an edited function, apart from the notebook
slips.py         the kinds of slip, the likeliest first, and what to say of each
draft.py         source that has been parsed for editing, and what an edit is
edits.py         all the edits of a function, gathered from the next four and put in order
expressions.py   changes to one expression
statements.py    changes to one statement
repeats.py       edits that make the same change throughout
layout.py        edits that move lines
"""
