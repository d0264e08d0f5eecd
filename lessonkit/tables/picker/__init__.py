"""The widget in which a student uploads a file, and chooses its target and features.

Python reads the file, and describes what it found in a *view*, which is plain data. The browser
draws the view, and sends back each choice from a menu and each piece of an upload. Read in this
order:

picker.py    what a lesson calls
menus.py     remembers the student's choices, and answers each message with a new view
view.py      what a view holds; row_ranges.py reads and writes the list of rows to leave out
picker.js    shows the view; menus.js draws its menus and question.js its question, both with
             elements.js, and upload.js sends a file
steps.py     keeps results from different data apart
"""
