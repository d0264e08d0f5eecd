"""What a lecturer makes from the lessons. Each of these stands alone:

links.py    links that open the lessons on Binder or a JupyterHub
sheet/      problem sheets and exams to print
quiz/       question banks for Moodle and Canvas
report.py   how a class is getting on, which report_text.py, report_csv.py and report_page.py lay
            out; the page is report.html.j2, styled by report.css
submissions/  the files that a class handed in for a report, and whose each one is
talk/       the lessons as slides
site/       the lessons as a website

Sheets and quizzes have these in common:

items.py     finds the problems, questions and derivations that a lesson sets
versions.py  draws the numbers of problems that will be marked
"""
