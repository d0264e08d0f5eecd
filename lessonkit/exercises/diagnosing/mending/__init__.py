"""Finding a slip in a student's own code, by finding a small edit that puts it right.

Each edit undoes one kind of slip. So an edit after which the function passes every case tells us
both where the fault is and what to say of it. Read in this order:

mend.py          from a wrong answer to a message that points at its line
search.py        which edits are tried, in what order, and when one counts as a mend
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
