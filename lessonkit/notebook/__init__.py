"""Showing things in Jupyter, so that they are still there in a saved notebook.

A widget dies with its kernel. So each is followed by *stills*: ordinary outputs, which GitHub shows
and nbval compares, and which are hidden for as long as the widget is on the page.
Read in this order:

outputs.py   ordinary outputs, which can be replaced after they have been shown
widgets.py   widgets that are drawn by our scripts, and showing one with its stills
medium.py    whether the lesson is running in a notebook, in a talk, or to build the website
scripts/     the browser's side of widgets.py
lab/         a JupyterLab extension, for what must work when no kernel is running
"""
