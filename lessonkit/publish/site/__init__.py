"""The website: the lessons as plain files, for any static host. Read in this order:

build.py             the steps of a build
page.py              one lesson on its way to being a page
folder.py            the site's folder, in which only our own files are ever replaced
run.py               runs each lesson that has changed
in_kernel.py         in the lesson's kernel, turns each demo and task into a *part* of the page
grid.py              chooses which of a demo's states to draw in advance
render.py            fills in templates/, round the HTML that article.py makes of each lesson
checker_archive.py   packs what a browser needs to check a page's exercises; cut.py trims the checks
in_browser.py        checks an exercise in the browser, on Pyodide
scripts/             what a page does in the browser
"""
