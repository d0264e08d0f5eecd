"""The website: the lessons as plain files, for any static host. Read in this order:

build.py             the steps of a build
page.py              one lesson on its way to being a page
folder.py            the site's folder, in which only our own files are ever replaced
run.py               runs each lesson that has changed
reads.py             in the lesson's kernel, notes which files each cell reads
in_kernel.py         in the lesson's kernel, turns each demo and task into a *part* of the page
grid.py              chooses which of a demo's states to draw in advance
own_files.py         chooses which of a lecturer's files are published; bundle.py zips a lesson's
left_out.py          names whatever a page can't show
boxes.py             finds the student's part of each exercise's cell
render.py            fills in templates/, round the HTML that article.py makes of each lesson
slides.py            makes the same cells into a talk
front_page.py        chooses the front page's demo, and a picture for each lesson
terms.py             gives a lesson's bold terms their definitions
search_index.py      lists the words of each section
checker_archive.py   packs what a browser needs to check a page's exercises
checks_cutter.py     leaves only a page's own tasks in its checks files, with the tools of cut.py
in_browser.py        checks an exercise in the browser, on Pyodide
rehearsal.py         tries each solution as a browser would, in the bare Python of bare_python.py
scripts/             what a page does in the browser
"""
