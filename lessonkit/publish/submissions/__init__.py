"""Read what a class handed in, and work out whose each file is.

Nobody may be merged with another student, split in two or lost. So each step acts only on what is
certain, and puts any other file in doubt, which stops the report. Read in this order:

gather.py       `read_hand_in`, and the steps in their order
files.py        every file in a folder or a zip file, and the work in each notebook
owners.py       the `Student` that each file has been given to, and the files in doubt
labels.py       the parts of a path that may be somebody's name
by_name.py      owners from those labels alone
class_list.py   the lecturer's list of students; by_list.py finds owners in it
platforms.py    how Moodle, Canvas, Blackboard and Brightspace name a student's files
by_account.py   owners from those names
"""
