"""Question banks for a learning platform to mark. Read in this order:

bank.py    the lessons' problems and questions, in terms that any platform has
text.py    an author's words as HTML that a platform will show as they were written
moodle.py  writes a bank as Moodle XML
canvas.py  writes a bank as a zip file of QTI 1.2, as Canvas reads it
"""
