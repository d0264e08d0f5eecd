"""Problem sheets and exams: each is one page of HTML, to print. Read in this order:

selection.py  which items go on the paper, and the marks for each
questions.py  one item as it is printed, with its answer and how to mark it
pages.py      a whole sheet, exam paper or mark scheme, styled by sheet.css
"""
