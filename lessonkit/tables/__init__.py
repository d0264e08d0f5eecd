"""Read a student's own CSV file or workbook, and make a `Dataset` of it.

A file becomes rows of text, the rows become a `Table` of columns, and a choice of target and
features makes those a `Dataset`. The reader acts only on what is certain, and says what it did in
a note for the student. It asks about the rest. A file that can't be used raises a `ValueError` that
says what to do. Read in this order:

load.py         `load_file`, and the stages of reading in their order
table.py        the `Table` that the stages fill in; dataset.py has the `Dataset` that results
grid.py         a file's cells as text, by row and by column
rows.py         from a file to a grid, by way of csv_file.py, plain_csv.py or workbook.py
                (plain_csv.py uses decimals.py, and workbook.py runs workbook_script.py)
header.py       finds the row of names
columns.py      from rows to columns of numbers or categories; numbers.py reads each number
unused.py       spots columns that would make poor features, such as identifiers and dates
questions.py    the error that asks whether something is data, and offers the answers
summaries.py    leaves out totals and the like, or asks; summary_labels.py finds them by their
                words, and summary_values.py by their numbers
codes.py        asks about numbers such as −999
choose.py       from columns to a `Dataset`; values.py makes one column's array, target.py makes y
limits.py       how large and how small a table may be
text.py         comparing names, and wording messages
picker/         the widget with an upload button and menus

Outside `picker/`, importing a module needs only numpy and the standard library. Any other package
is imported by the function that uses it.
"""
