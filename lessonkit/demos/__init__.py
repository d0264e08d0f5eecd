"""Demos: figures that are drawn by ordinary matplotlib code, and move with their controls.

A slider's *stops* are the values that it can take. A control's *place* is where it now is, such as
the index of a stop, and the places of all a demo's controls are its *state*. A figure's legend is
called its *key*.

A *frame* is the picture and the caption for one state. Python makes the frames, and a *player* in
the browser keeps them and paints them. Read in this order:

demo.py           what a lesson calls, and the stills that are saved
controls.py       sliders, toggles and menus; pointer.py has those that are worked on the picture
scene.py          from a state to a frame
canvas.py         the figure that is kept between frames; panels.py wipes it, layout.py fits its
                  labels, and isolation.py keeps it apart from the user's own matplotlib
marks.py          from matplotlib's artists to plain data, which a browser can paint
still.py          from marks to a PNG
widget.py         the demo's ipywidgets
frame_sender.py   answers the player's requests for frames
following.py      keeps a demo up to date with a student's answer; snapshot.py copies its variables
captions.py       numbers in words, for captions; table.py shows results as a table
scripts/          the player, which the notebook and the website both use
"""
