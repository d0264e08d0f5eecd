"""Give a student the lessons, and later bring their copies up to date. Read in this order:

hand_out.py     what `start` and `update` do to a folder of lessons
for_a_module.py a lesson as the students of a lecturer's module get it
module_files.py that module's checks and other files
copies.py       one student's copy of one lesson
merge.py        the steps of an update, and what becomes of each cell
history.py      which version of the lesson a copy began as
identify.py     which of the course's cells each cell of a copy is
carry_over.py   the saved answers and metadata that a cell keeps
order.py        the order in which the merged cells go
repairs.py      making sure that the merged lesson still runs
kept_cells.py   the cells that are added so as to keep what the student wrote
by_link.py      `start` and `update` for a module's student on Binder or a hub
hub.py          the same update, for a hub's students who get the course through nbgitpuller

docs/corrections.md has the rules as a student sees them.
"""
