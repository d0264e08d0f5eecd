"""A course's command line. Read in this order:

main.py       reads the arguments, and runs one command
start.py, update.py, present.py, site.py, sheet.py, quiz.py, links.py, report.py, refresh.py
              one for each command. `add_to` declares its arguments, and `run` carries it out
choosing.py   finds the lessons that the user has named
module_folders.py   finds a student's folder, and keeps a module's secrets out of git
server.py     hands over to JupyterLab or Voilà
terminal.py   prints commands for the user to paste
extension.py  what a course adds to every Jupyter server, however that was started

A command imports its machinery inside `run`, so that the other commands start without it.
"""
