"""The machinery of an interactive course in Jupyter notebooks, on any subject.

A course describes itself with a `course.definition.Course`, and hands that to each part of the kit
that it uses. Each folder imports only those above it in this list.

    errors.py    errors for users to read, and finding a user's line in a traceback
    typeset/     Markdown with formulas, as HTML
    course/      what a course and a lesson are, a student's record, and updating a student's copy
    notebook/    showing a widget in Jupyter, with ordinary outputs that are saved in its place
    demos/       figures that move with sliders
    exercises/   coding exercises, predictions, and problems to do by hand
    tables/      reading a student's own data file
    publish/     the website, talks, sheets, exams, quizzes, links, and the report on a class
    cli/         one thin module for each command

`bundles/` is generated from the folders' JavaScript by `npm run bundle`.
"""
