"""Give a student the lessons, and later bring their copies up to date. Read in this order:

hand_out.py     what `start` and `update` do to a folder of lessons
copies.py       one student's copy of one lesson
history.py      which version of the lesson a copy began as
identify.py     which of the course's cells each cell of a copy is
merge.py        what becomes of each cell
repairs.py      making sure that the merged lesson still runs
kept_cells.py   the cells that are added so as to keep what the student wrote
hub.py          the same update, for a hub's students who get the course through nbgitpuller
"""
