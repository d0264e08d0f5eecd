"""What was made with an earlier release works with today's course. Read in this order:

*/saved/*            real notebooks in each stored format, each as one line of JSON. Never edit them
test_saved_work.py   those notebooks still run, and `report` and `update` understand them
test_lessons.py      so do the releases' lessons run, and their tasks are still there
rerun.py             runs a notebook's code, and compares the results with those that it saved
test_interface.py    the releases' public names and command lines still work
interface.py         compares two versions' public names, with griffe

All but the saved notebooks are read from git, for each commit in `tools/releases.py`.
"""
